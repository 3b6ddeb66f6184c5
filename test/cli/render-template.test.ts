import { expect, test } from "vitest";
import { folderWith, run } from "../support/built";

const files = {
  "nodes.yaml":
    "apiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nspec:\n  minSize: {{ .min }}\n  maxSize: {{ .max }}\n",
  "values.yaml": "min: 7\nmax: 7\n",
  "a.yaml": "min: 1\nmax: 2\n",
  "b.yaml": "max: 3\n",
};
const render = (...args) => run(folderWith(files), ["render", "nodes.yaml", "--format", "json", ...args]);

test("render layers --values for a template, in place of those beside it", () => {
  const { stdout, status } = render("--values", "a.yaml", "--values", "b.yaml");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).objects.map(({ object }) => object.spec)).toEqual([{ minSize: 1, maxSize: 3 }]);
});

test("render says which value is missing", () => {
  const { stderr, status } = render("--values", "b.yaml");
  expect(status).toBe(1);
  expect(stderr).toMatch(/nodes\.yaml:4: error: .*"min"/);
});
