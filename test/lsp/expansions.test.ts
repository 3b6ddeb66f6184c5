import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, repositoryWith, writeFiles } from "../support/built";
import { CHART, CLASS, clusterWith, releaseWith } from "../support/chart";
import { startEditor } from "../support/editor";
import { instanceGroup, object } from "../support/manifests";

const VALUES = "chart/values.yaml";
const HELPERS = "chart/templates/_helpers.tpl";
const TEMPLATE = "chart/templates/group.yaml";

const hasError = (diagnostics) => diagnostics.some(({ severity }) => severity === 1);
const isSound = (diagnostics) => !hasError(diagnostics);
const eventually = (get) => expect.poll(get, { timeout: 30_000 });
const isListed = (editor, name) => eventually(() => hasError(editor.latest(name)));

async function firstFix(editor, name, text) {
  const [{ edit }] = await editor.at("textDocument/codeAction", name, text, { context: { diagnostics: [] } });
  return editor.textAfter(name, edit);
}

test("a values file is checked, explained and fixed as it is typed", async () => {
  const editor = await startEditor(repositoryWith(CHART));
  await editor.open(VALUES, CHART[VALUES]);
  await editor.replace(VALUES, "Node", "[");
  await editor.diagnostics(VALUES, hasError);
  await editor.replace(VALUES, "[", "Nod");
  const [finding] = (await editor.diagnostics(VALUES, hasError)).filter(({ severity }) => severity === 1);
  expect(finding.range.start).toEqual({ line: 1, character: 8 });
  expect(finding.relatedInformation[0].location.uri).toBe(editor.uriOf(TEMPLATE));
  expect(await firstFix(editor, VALUES, "Nod")).toBe(CHART[VALUES]);
  expect((await editor.at("textDocument/hover", VALUES, "role")).contents.value).toContain("spec.role");
  expect(await editor.at("textDocument/completion", VALUES, "Nod")).toContainEqual(
    expect.objectContaining({ label: "Bastion" }),
  );
  expect(await editor.at("textDocument/definition", VALUES, "size")).toMatchObject([{ uri: editor.uriOf(HELPERS) }]);
});

test("a value is judged again when a template changes, in a buffer or on disk", async () => {
  const folder = folderWith(CHART);
  const editor = await startEditor(folder);
  await editor.open(VALUES, CHART[VALUES]);
  await editor.open(HELPERS, CHART[HELPERS]);
  await editor.replace(HELPERS, "group.size", "group.role");
  await editor.diagnostics(VALUES, hasError);
  await editor.close(HELPERS);
  await editor.diagnostics(VALUES, isSound);
  writeFiles(folder, { [HELPERS]: CHART[HELPERS].replace("group.size", "group.role") });
  await editor.diagnostics(VALUES, hasError);
});

const PATCH = instanceGroup("role: Node", "nodes");
const OVERLAY = {
  "base/group.yaml": instanceGroup("role: Node", "nodes"),
  "base/kustomization.yaml": "resources: [group.yaml]\n",
  "prod/patch.yaml": PATCH,
  "prod/kustomization.yaml": `resources: [../base]
patches:
  - path: patch.yaml
`,
};
const INLINE = `resources: [../base]
patches:
  - target: { kind: InstanceGroup }
    patch: |
      - op: replace
        path: /spec/role
        value: Node
`;

test.each([
  ["release.yaml", { ...CHART, "release.yaml": releaseWith("group:\n  role: Node\n") }, "Node", "Nod"],
  [HELPERS, CHART, "maxSize", "maxSzie"],
  ["prod/patch.yaml", OVERLAY, "Node", "Nod"],
  ["prod/kustomization.yaml", { ...OVERLAY, "prod/kustomization.yaml": INLINE }, "Node", "Nod"],
])("a slip in %s is marked and fixed there", async (name, files, good, bad) => {
  const editor = await startEditor(folderWith(files));
  await editor.open(name, files[name]);
  await editor.replace(name, good, bad);
  await editor.diagnostics(name, (found) => found.some(({ message }) => message.includes(`"${good}"`)));
  expect(await firstFix(editor, name, bad)).toBe(files[name]);
});

test("the preview follows edits, and has the committed objects as its baseline", async () => {
  const editor = await startEditor(repositoryWith(CHART));
  const preview = () => editor.at("clusterYaml/expanded", VALUES, "group");
  await editor.open(VALUES, CHART[VALUES]);
  const { text } = await preview();
  await editor.replace(VALUES, "size: 2", "size: 3");
  await eventually(() => editor.received.map(({ method }) => method)).toContain("clusterYaml/expandedChanged");
  expect(await preview()).toMatchObject({ baseline: text, text: text.replace("minSize: 2", "minSize: 3") });
});

test("a class is judged with all of its Clusters, though the first few are answered first", async () => {
  const clusters = Array.from({ length: 20 }, (_, index) => [`${index}.yaml`, clusterWith("internal", `c${index}`)]);
  const editor = await startEditor(folderWith({ "class.yaml": CLASS, ...Object.fromEntries(clusters) }));
  await editor.open("class.yaml", CLASS);
  await editor.replace("class.yaml", "LoadBalancer/scheme", "LoadBalancer/shceme");
  await editor.diagnostics("class.yaml", (found) => found.some(({ message }) => message.includes("19 more")));
});

test("closed files are listed, and follow edits elsewhere and the disk", async () => {
  const cluster = object("cluster.x-k8s.io/v1beta2", "Cluster", "paused: true", "name: staging");
  const check = object("cluster.x-k8s.io/v1beta2", "MachineHealthCheck", "clusterName: staging");
  const faulty = { "group.yaml": instanceGroup("role: Worker"), [VALUES]: CHART[VALUES].replace("Node", "Nod") };
  const folder = folderWith({ ...CHART, ...faulty, "cluster.yaml": cluster, "check.yaml": check });
  const editor = await startEditor(folder);
  await isListed(editor, "group.yaml").toBe(true);
  await isListed(editor, VALUES).toBe(true);

  const codes = () => editor.latest("check.yaml").map(({ code }) => code);
  await editor.open("cluster.yaml", cluster);
  await editor.replace("cluster.yaml", "staging", "stagign");
  await eventually(codes).toContain("cluster-api/unknown-reference");
  await editor.close("cluster.yaml");
  await eventually(codes).not.toContain("cluster-api/unknown-reference");

  rmSync(join(folder, "group.yaml"));
  writeFiles(folder, { [VALUES]: CHART[VALUES] });
  await isListed(editor, "group.yaml").toBe(false);
  await isListed(editor, VALUES).toBe(false);
});

test("a setting limits the findings to open files", async () => {
  const editor = await startEditor(folderWith({ "group.yaml": instanceGroup("role: Worker") }));
  const choose = (problems) =>
    editor.connection.sendNotification("workspace/didChangeConfiguration", { settings: { clusterYaml: { problems } } });
  await isListed(editor, "group.yaml").toBe(true);
  await choose("openFiles");
  await isListed(editor, "group.yaml").toBe(false);
  await choose("workspace");
  await isListed(editor, "group.yaml").toBe(true);
});

test("with many Clusters, a cursor move gets the plain fixes, and a migration waits to be asked for", async () => {
  const old = (name) =>
    clusterWith("internal", name)
      .replace("v1beta2", "v1beta1")
      .replace(/classRef.*/, "class: standard");
  const clusters = Array.from({ length: 6 }, (_, index) => [`${index}.yaml`, old(`c${index}`)]);
  const faulty = CLASS.replace("Balancing", "Balancin");
  const editor = await startEditor(folderWith({ "class.yaml": faulty, ...Object.fromEntries(clusters) }));
  await editor.open("class.yaml", faulty);
  await editor.open("0.yaml", old("c0"));
  await editor.diagnostics("class.yaml", (found) => found.length > 0);
  await editor.connection.sendRequest("workspace/symbol", { query: "" });
  const titles = async (name, text, triggerKind) => {
    const actions = await editor.at("textDocument/codeAction", name, text, {
      context: { diagnostics: [], triggerKind },
    });
    return actions.map(({ title }) => title).join("\n");
  };
  expect(await titles("class.yaml", "crossZone", 2)).toContain("crossZoneLoadBalancing");
  expect(await titles("0.yaml", "apiVersion", 2)).not.toContain("Migrate");
  expect(await titles("0.yaml", "apiVersion", 1)).toContain("Migrate");
});
