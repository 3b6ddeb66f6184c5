import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findingsFrom, repositoryWith, run, writeFiles } from "../support/built";

const RULE = "cluster-api/object-removed";

const object = (kind, name, spec, group = "cluster.x-k8s.io/v1beta2") =>
  `---\napiVersion: ${group}\nkind: ${kind}\nmetadata:\n  name: ${name}\nspec:\n  ${spec}\n`;
const cluster = (name) => object("Cluster", name, "paused: false");
const pool = (name, of, replicas = 3) =>
  object("MachineDeployment", name, `clusterName: ${of}\n  replicas: ${replicas}`);
const kopsCluster = (name) => object("Cluster", name, "cloudProvider: aws", "kops.k8s.io/v1alpha2");
const inNamespace = (text, namespace) => text.replace("metadata:\n", `metadata:\n  namespace: ${namespace}\n`);
const resources = (...names) => `resources:\n${names.map((name) => `- ${name}\n`).join("")}`;

const withBase = (name) => ({
  "base/kustomization.yaml": resources("c.yaml", "p.yaml"),
  "base/c.yaml": cluster(name),
  "base/p.yaml": pool("workers", name),
  "prod/kustomization.yaml": resources("../base"),
});
const CHART = {
  "Chart.yaml": "apiVersion: v2\nname: pools\nversion: 1.0.0\n",
  "templates/p.yaml": `{{- range .Values.pools }}\n${pool("{{ $.Release.Name }}-{{ . }}", "{{ $.Release.Name }}")}{{- end }}\n`,
  "values.yaml": "pools: []\n",
  "values-prod.yaml": "pools:\n- small\n- large\n",
};

const flux = (name, path, extra = `postBuild: {substitute: {NAME: ${name}}}`) =>
  object(
    "Kustomization",
    name,
    `path: ./${path}\n  sourceRef: {name: fleet}\n  ${extra}`,
    "kustomize.toolkit.fluxcd.io/v1",
  );
const release = (name, chart, pools, interval = "interval: 5m") =>
  object(
    "HelmRelease",
    name,
    `${interval}\n  chart: {spec: {chart: ${chart}}}\n  values:\n    pools: [${pools}]`,
    "helm.toolkit.fluxcd.io/v2",
  );
const published = (name) => ({
  "chart/Chart.yaml": CHART["Chart.yaml"].replace("pools", name),
  "chart/templates/p.yaml": CHART["templates/p.yaml"],
  "chart/values.yaml": CHART["values.yaml"],
  "live.yaml": release(name, name, "small, large"),
});

/** The files at the baseline, the edit (null deletes), and the place and words of each finding. */
const CASES = {
  renamed: [
    { "c.yaml": cluster("a") + pool("w", "a") },
    { "c.yaml": cluster("b") + pool("x", "b") },
    ["c.yaml:5", 'Cluster "a" becomes "b"'],
  ],
  namespace: [
    { "c.yaml": inNamespace(cluster("c"), "x") },
    { "c.yaml": inNamespace(cluster("c"), "y") },
    ["c.yaml:5", 'to namespace "y"'],
  ],
  "pool-file": [
    { "c.yaml": cluster("d"), "p.yaml": pool("w", "d") },
    { "p.yaml": null },
    ["c.yaml:5", "its 3 machines"],
  ],
  deleted: [
    { "c.yaml": cluster("e"), "p.yaml": pool("w", "e") },
    { "c.yaml": null, "p.yaml": null },
    ["c.yaml:1", ".cluster-yaml.yaml"],
  ],
  "control-plane": [
    { "c.yaml": object("TalosControlPlane", "f", "replicas: 3", "controlplane.cluster.x-k8s.io/v1alpha3") },
    { "c.yaml": object("TalosControlPlane", "f2", "replicas: 3", "controlplane.cluster.x-k8s.io/v1alpha3") },
    ["c.yaml:5", "deletes the control plane"],
  ],
  kops: [
    { "c.yaml": kopsCluster("g.k8s.local") },
    { "c.yaml": kopsCluster("h.k8s.local") },
    ["c.yaml:5", "second, empty cluster"],
  ],
  prefix: [
    withBase("i"),
    { "prod/kustomization.yaml": `${resources("../base")}namePrefix: eu-\n` },
    ["prod/kustomization.yaml:3", 'becomes "eu-i"'],
  ],
  "overlay-namespace": [
    withBase("j"),
    { "prod/kustomization.yaml": `${resources("../base")}namespace: eu\n` },
    ["prod/kustomization.yaml:3", 'to namespace "eu"'],
  ],
  dropped: [
    withBase("k"),
    { "base/kustomization.yaml": resources("c.yaml") },
    ["base/kustomization.yaml:2", "no longer among"],
  ],
  "dropped-folder": [
    withBase("k2"),
    { "prod/kustomization.yaml": "resources: []\n" },
    ["prod/kustomization.yaml:1", 'Cluster "k2"'],
  ],
  overlay: [withBase("l"), { "prod/kustomization.yaml": null }, ["prod/kustomization.yaml:1", 'Cluster "l"']],
  values: [CHART, { "values-prod.yaml": "pools:\n- small\n" }, ["values-prod.yaml:2", '"…-large" is removed']],
  "unknown-branch": [
    {
      ...CHART,
      "templates/p.yaml": CHART["templates/p.yaml"].replace(
        "{{ $.Release.Name }}-",
        '{{ if eq $.Release.Name "a" }}{{ $.Release.Name }}{{ end }}-',
      ),
    },
    { "values-prod.yaml": "pools:\n- small\n" },
    ["values-prod.yaml:2", '"…-large" is removed'],
  ],
  "values-file": [CHART, { "values-prod.yaml": null }, ["values-prod.yaml:1", 'likewise "…-large"']],
  "base-renamed": [withBase("x"), { "base/p.yaml": pool("workers-2", "x") }, ["base/p.yaml:5", "Keep both"]],
  "one-of-two-overlays": [
    { ...withBase("y"), "test/kustomization.yaml": resources("../base") },
    { "test/kustomization.yaml": null },
    ["test/kustomization.yaml:1", 'Cluster "y" is removed'],
  ],
  "whole-folder": [
    { "kustomization.yaml": resources("c.yaml"), "c.yaml": cluster("z") },
    { "kustomization.yaml": null, "c.yaml": null },
    ["kustomization.yaml:1", 'Cluster "z" is removed'],
  ],
  "first-prefix": [
    { "c.yaml": cluster("aa") },
    { "kustomization.yaml": `${resources("c.yaml")}nameSuffix: -eu\n` },
    ["kustomization.yaml:3", 'becomes "aa-eu"'],
  ],
  "flux-renamed": [
    { "base/c.yaml": cluster("${NAME}"), "live.yaml": flux("ad", "flux-renamed/base") },
    { "live.yaml": flux("ae", "flux-renamed/base") },
    ["live.yaml:9", 'Cluster "ad" becomes "ae"'],
  ],
  "flux-deleted": [
    { "base/c.yaml": cluster("${NAME}"), "live.yaml": flux("af", "flux-deleted/base") },
    { "live.yaml": null },
    ["live.yaml:1", 'Cluster "af"'],
  ],
  "flux-unpatched": [
    {
      "base/c.yaml": cluster("ag"),
      "live.yaml": flux("ag", "flux-unpatched/base", "commonMetadata: {labels: {a: b}}"),
    },
    { "live.yaml": null },
  ],
  "release-edited": [
    published("ah"),
    { "live.yaml": release("ah", "ah", "small") },
    ["live.yaml:10", '"ah-large" is removed'],
  ],
  "release-deleted": [published("ai"), { "live.yaml": null }, ["live.yaml:1", 'likewise "ai-large"']],
  "release-repointed": [published("aj"), { "live.yaml": release("aj", "elsewhere", "small, large") }],
  "release-patch": [{ ...published("ak"), "live.yaml": release("ak", "ak", "small", "") }, { "live.yaml": null }],
  "published-chart": [published("al"), { "chart/templates/p.yaml": pool("other", "al") }],
  sample: [{ "c.example.yaml": kopsCluster("am.k8s.local") }, { "c.example.yaml": null }],
  domain: [
    { "an.example.com.yaml": kopsCluster("an.example.com") },
    { "an.example.com.yaml": null },
    ["an.example.com.yaml:1", "keeps running"],
  ],
  "chart-deleted": [CHART, Object.fromEntries(Object.keys(CHART).map((path) => [path, null]))],
  "made-a-base": [{ "c.yaml": cluster("ab") + pool("workers", "ab") }, { "c.yaml": null, ...withBase("ab") }],
  unkustomized: [
    { "kustomization.yaml": resources("c.yaml"), "c.yaml": cluster("ac") },
    { "kustomization.yaml": null },
  ],
  moved: [{ "c.yaml": cluster("m") }, { "c.yaml": null, "new/d.yaml": cluster("m") }],
  copied: [{ "c.yaml": cluster("n") }, { "d.yaml": cluster("n2") }],
  template: [{ "c.yaml": cluster("${NAME}") + pool("w", "${NAME}") }, { "c.yaml": null }],
  templated: [{ "c.yaml": cluster("o") }, { "c.yaml": cluster("${CLUSTER}") }],
  migrated: [{ "c.yaml": cluster("p").replace("v1beta2", "v1beta1") }, { "c.yaml": cluster("p") }],
  "empty-pool": [{ "c.yaml": cluster("q") + pool("w", "q", 0) }, { "c.yaml": cluster("q") }],
  "half-typed": [{ "c.yaml": cluster("r") }, { "c.yaml": cluster('"r') }],
  "not-pruned": [
    { "c.yaml": cluster("s").replace("metadata:", "metadata:\n  annotations: {helm.sh/resource-policy: keep}") },
    { "c.yaml": null },
  ],
  "overlay-moved": [
    withBase("t"),
    { "prod/kustomization.yaml": null, "live/kustomization.yaml": resources("../base") },
  ],
  "overlay-added": [withBase("u"), { "test/kustomization.yaml": `${resources("../prod")}namePrefix: test-\n` }],
  "overlay-broken": [withBase("v"), { "prod/kustomization.yaml": "resources: [../base\n" }],
  kustomized: [{ "c.yaml": cluster("w") }, { "kustomization.yaml": resources("c.yaml") }],
};

const filesOf = (side) =>
  Object.entries(CASES).flatMap(([name, sides]) =>
    Object.entries(sides[side]).map(([path, text]) => [`${name}/${path}`, text]),
  );

test("each edit that takes machines away is reported once, where it was made, and no other edit is", () => {
  const folder = repositoryWith(Object.fromEntries(filesOf(0)));
  for (const [path, text] of filesOf(1))
    if (text === null) rmSync(join(folder, path));
    else writeFiles(folder, { [path]: text });
  const found = findingsFrom(folder).filter(({ rule }) => /(?:object|cluster)-removed$/.test(rule));
  const wanted = Object.entries(CASES).flatMap(([name, [, , finding]]) =>
    finding ? [[`${name}/${finding[0]}`, [expect.stringContaining(finding[1])]]] : [],
  );
  const byPlace = {};
  for (const { file, line, message } of found)
    byPlace[`${file}:${line}`] = [...(byPlace[`${file}:${line}`] ?? []), message];
  expect(byPlace).toEqual(Object.fromEntries(wanted));
});

test("the deletion of the last file reaches every format, and is acknowledged in the config", {
  timeout: 60_000,
}, () => {
  const folder = repositoryWith({ "c.yaml": cluster("prod") });
  rmSync(join(folder, "c.yaml"));
  for (const format of ["text", "json", "sarif", "github", "markdown"]) {
    const { status, stdout } = run(folder, ["check", "--fail-on", "warning", "--format", format]);
    expect({ status, stdout }).toEqual({ status: 1, stdout: expect.stringContaining(RULE) });
  }
  const [{ message }] = findingsFrom(folder, "--allow-empty");
  writeFiles(folder, { ".cluster-yaml.yaml": `${/"(# [^"]+)"/.exec(message)[1]}\n` });
  expect(run(folder, ["check", "--fail-on", "warning", "--allow-empty"])).toMatchObject({ status: 0, stderr: "" });
});

test("what lies outside the checked paths, or has moved there, is not lost", () => {
  const own = { "in/a/kustomization.yaml": resources("c.yaml"), "in/a/c.yaml": cluster("a") };
  const folder = repositoryWith({
    ...own,
    "in/b.yaml": cluster("b"),
    "in/c.yaml": cluster("c"),
    "out/d.yaml": cluster("d"),
  });
  mkdirSync(join(folder, "far/away/from/here"), { recursive: true });
  for (const name of ["a", "b.yaml"]) renameSync(join(folder, "in", name), join(folder, "far/away/from/here", name));
  rmSync(join(folder, "out/d.yaml"));
  expect(findingsFrom(folder, "in").filter(({ rule }) => rule === RULE)).toEqual([]);
});
