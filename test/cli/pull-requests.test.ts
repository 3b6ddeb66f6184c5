import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fitted, prose } from "../../server/src/cli/reporters/markdown-text";
import { folderWith, repositoryWith, run, writeFiles } from "../support/built";
import { clusterIssuing, ISSUER_CHANGE } from "../support/issuer";

const group = (name, spec) =>
  `---\napiVersion: kops.k8s.io/v1alpha2\nkind: InstanceGroup\nmetadata:\n  name: ${name}\n  labels: {kops.k8s.io/cluster: k}\nspec:\n  role: Node\n  ${spec}\n`;
const faulty = (name) => group(name, "maxSise: 1");
const pool = (name, version) =>
  `---\napiVersion: cluster.x-k8s.io/v1beta2\nkind: MachineDeployment\nmetadata: {name: ${name}}\nspec:\n  clusterName: prod\n  replicas: 3\n  template: {spec: {clusterName: prod, version: ${version}}}\n`;
const chart = (folder, values) => ({
  [`${folder}/Chart.yaml`]: "apiVersion: v2\nname: c\nversion: 1.0.0\n",
  [`${folder}/templates/g.yaml`]: group(folder, "maxSize: {{ .Values.max }}\n  minSize: {{ .Values.min }}"),
  [`${folder}/values.yaml`]: values,
});

function onlyNew(folder, ...args) {
  const { status, stdout } = run(folder, ["check", "--only-new", "--format", "json", ...args]);
  return { status, ...JSON.parse(stdout) };
}

test("--only-new reports a new fault in values that are JSON", () => {
  const folder = repositoryWith({ "g.tmpl.yaml": group("a", "maxSize: {{ .max }}"), "values.json": '{"max": 3}' });
  writeFiles(folder, { "values.json": '{"max": "many"}' });
  expect(onlyNew(folder).findings.map(({ file }) => file)).toEqual(["values.json"]);
});

test("--only-new follows findings through moves and expansions, and reports copies and edits", () => {
  const folder = repositoryWith({
    "shifted.yaml": faulty("a"),
    "old-name.yaml": faulty("b"),
    "original.yaml": faulty("c"),
    "changed.yaml": group("d", "maxSize: many"),
    "cluster.yaml": clusterIssuing("old"),
    ...chart("kept", "max: many\nmin: 1\n"),
    ...chart("worse", "max: many\nmin: 1\n"),
  });
  const untouched = onlyNew(folder, "--fail-on", "warning");
  expect(untouched).toMatchObject({ status: 0, findings: [], summary: { errors: 0 } });
  expect(untouched.summary.known).toBeGreaterThanOrEqual(6);
  rmSync(join(folder, "old-name.yaml"));
  writeFiles(folder, {
    "shifted.yaml": faulty("a").replace("metadata:", "# A remark\nmetadata:"),
    "new/name.yaml": faulty("b"),
    "z-copy.yaml": faulty("c2"),
    "changed.yaml": group("d", "maxSize: [2]"),
    "cluster.yaml": clusterIssuing("new"),
    "kept/values.yaml": "min: 2\nmax: many\n",
    "worse/values.yaml": "max: many\nmin: few\n",
  });
  const { status, findings } = onlyNew(folder);
  expect(status).toBe(1);
  const files = new Set(findings.map(({ file }) => file));
  expect([...files].sort()).toEqual(["changed.yaml", "cluster.yaml", "worse/values.yaml", "z-copy.yaml"]);
  expect(findings.filter(({ file }) => /^(cluster|worse)/.test(file))).toMatchObject([
    { rule: ISSUER_CHANGE },
    { line: 2 },
  ]);
});

test("--only-new keeps a group's findings known when it is given its cluster", () => {
  const folder = repositoryWith({ "g.yaml": faulty("a").replace(/ {2}labels.*\n/, "") });
  writeFiles(folder, { "g.yaml": faulty("a") });
  expect(onlyNew(folder).findings).toEqual([]);
});

test("with no baseline, --only-new reports everything and says so", () => {
  const { stdout } = run(folderWith({ "g.yaml": faulty("a") }), ["check", "--only-new"]);
  expect(stdout).toContain("maxSise");
  expect(stdout).toContain("With no baseline, all count as new.");
});

test("Markdown gives hazards, then each cluster's machines, then the rest, and no secret", () => {
  const folder = repositoryWith({ "pools.yaml": pool("a", "v1.33.1") + pool("b", "v1.33.1") });
  writeFiles(folder, { "pools.yaml": pool("a", "v1.33.2"), "g.yaml": group("g", "pasword: hunter2") });
  const { stdout } = run(folder, ["check", "--format", "markdown"]);
  expect(stdout).toMatch(
    /### Hazards\n\n.*object-removed.*\n\n### Replaced or deleted\n\n- `prod`\n.*Deleted.*"b".*\n.*Replaced.*"a".*3 machines.*\n\n### Other findings\n[^]*pasword/,
  );
  expect(stdout).not.toContain("hunter2");
});

test("a user's text makes no markup, mention or link", () => {
  expect(prose('<b> [a](b) @team #12 https://x.test "a `b`\n# c"')).toMatch(
    /^\\<b\\> \\\[a\\\]\\\(b\\\) `@team` `#12` `https:\/\/x.test` `` "a `b`.+# c" ``$/,
  );
});

test("a long report fits a comment, keeps some of each section and counts the rest", () => {
  const items = Array.from({ length: 2000 }, () => `- ${"é".repeat(100)}`);
  const text = fitted("head", [
    { heading: "A", items },
    { heading: "B", items },
  ]);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(60_000);
  expect(text).toMatch(/### B\n\n- é/);
  const counted = [...text.matchAll(/(\d+) more did not fit/g)].reduce((sum, [, count]) => sum + Number(count), 0);
  expect(counted + text.match(/^- é/gm).length).toBe(4000);
});

test("--only-new judges the baseline by the repository's CRDs too", () => {
  const folder = repositoryWith({
    "crd.yaml": `apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: acmeclusters.infrastructure.cluster.x-k8s.io}\nspec:\n  group: infrastructure.cluster.x-k8s.io\n  names: {kind: AcmeCluster}\n  versions:\n  - name: v1\n    served: true\n    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: integer}}}}}}\n`,
    "c.yaml":
      "apiVersion: infrastructure.cluster.x-k8s.io/v1\nkind: AcmeCluster\nmetadata: {name: a}\nspec: {size: big}\n",
  });
  expect(onlyNew(folder)).toMatchObject({ findings: [], summary: { known: 1 } });
});
