import { expect, test, vi } from "vitest";
import { folderWith } from "../support/built";
import { startEditor } from "../support/editor";
import { instanceGroup, kopsCluster } from "../support/manifests";

test.each([
  ["Visual Studio Code", "editor.action.triggerSuggest"],
  ["Neovim", undefined],
])("in %s, accepting a key runs %s", async (name, command) => {
  const editor = await startEditor(folderWith(), { clientInfo: { name } });
  await editor.open("nodes.yaml", instanceGroup("rol"));
  const items = await editor.at("textDocument/completion", "nodes.yaml", "rol");
  expect(items.find(({ label }) => label === "role").command?.command).toBe(command);
});

test("migration is the first quick fix of a deprecated API version", async () => {
  const editor = await startEditor(folderWith());
  await editor.open(
    "old.yaml",
    "apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata:\n  name: web\nspec:\n  paused: true\n",
  );
  for (const only of [undefined, ["quickfix"]]) {
    const [first] = await editor.at("textDocument/codeAction", "old.yaml", "apiVersion", {
      context: { diagnostics: [], only },
    });
    expect(first).toMatchObject({
      title: "Migrate this document to v1beta2",
      kind: "quickfix",
      diagnostics: [{ code: "cluster-api/deprecated-version" }],
    });
  }
});

test("a bad entry in the settings leaves the others in force", async () => {
  const initializationOptions = {
    kopsVersion: "1.33",
    baseline: 7,
    rules: { "schema/unknown-key": "off", "kops/nope": "off" },
  };
  const editor = await startEditor(folderWith(), { initializationOptions });
  await editor.open("nodes.yaml", instanceGroup("role: Node\nmaxPrice: 0.5\nmachineTpye: m5.large"));
  expect((await editor.diagnostics("nodes.yaml")).map(({ code }) => code)).toEqual(["schema/wrong-type"]);
  expect((await editor.at("clusterYaml/versions", "nodes.yaml", "role")).summary).toBe("kOps 1.33");
  await vi.waitUntil(() => /kops\/nope.*is skipped/.test(JSON.stringify(editor.received)));
});

test("the versions say what outranks the editor's setting", async () => {
  const editor = await startEditor(folderWith({ ".cluster-yaml.yaml": 'baseline: none\nkopsVersion: "1.34"\n' }));
  await editor.open("cluster.yaml", kopsCluster("channel: stable"));
  const outranking = async () =>
    (await editor.at("clusterYaml/versions", "cluster.yaml", "channel")).choices.map(({ outrankedBy }) => outrankedBy);
  expect(await outranking()).toMatchObject([{ origin: ".cluster-yaml.yaml", line: 1 }, undefined]);
  await editor.replace("cluster.yaml", "apiVersion", "# cluster-yaml: kops=1.35\napiVersion");
  expect(await outranking()).toMatchObject([{ origin: "a comment in the file", line: 0 }, undefined]);
});
