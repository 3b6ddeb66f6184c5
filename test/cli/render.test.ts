import { expect, test } from "vitest";
import { casesOf } from "../conformance/cases";
import { folderWith, run } from "../support/built";

const render = (name, ...args) =>
  run(folderWith({ "all.yaml": casesOf("topology").find((row) => row.name === name).text }), ["render", ...args]);

test("render prints the written objects, then those that a class makes", () => {
  const { stdout, status } = render("docker-no-patches", "--format", "json");
  const { objects } = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(objects[0]).toMatchObject({ file: "all.yaml", object: { kind: "Cluster" } });
  expect(objects.find(({ role }) => role === "controlPlane").object.metadata.name).toBe("shop-xxxxx");
  expect(render("docker-no-patches").stdout).toContain("---\n# Source: all.yaml (controlPlane)\n");
});

test("render says where a patch fails, and prints nothing of that Cluster's topology", () => {
  const { stdout, stderr, status } = render("aws-variable-unset");
  expect(status).toBe(1);
  expect(stderr).toMatch(/all\.yaml:\d+: error: /);
  expect(stdout).not.toContain("(controlPlane)");
});

test("render fails where there is nothing to print", () => {
  expect(run(folderWith({}), ["render"]).status).toBe(2);
});

test("render builds the kustomization of a folder, even one that another includes", () => {
  const cluster = (name) => `apiVersion: cluster.x-k8s.io/v1beta2\nkind: Cluster\nmetadata: { name: ${name} }\n`;
  const folder = folderWith({
    "base/cluster.yaml": cluster("shop"),
    "base/unlisted.yaml": cluster("other"),
    "base/kustomization.yaml": "resources: [cluster.yaml]\nnameSuffix: -1a\n",
    "prod/kustomization.yaml": "resources: [../base]\nnamePrefix: prod-\n",
  });
  const namesIn = (path) =>
    JSON.parse(run(folder, ["render", "--format", "json", path]).stdout).objects.map(
      ({ object }) => object.metadata.name,
    );
  expect([namesIn("base"), namesIn("prod")]).toEqual([["shop-1a"], ["prod-shop-1a"]]);
});
