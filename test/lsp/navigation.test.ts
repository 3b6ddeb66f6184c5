import { expect, test } from "vitest";
import { folderWith } from "../support/built";
import { startEditor } from "../support/editor";
import { instanceGroup, kopsCluster } from "../support/manifests";

const files = {
  "cluster.yaml": kopsCluster("subnets:\n  - name: private-a\n  - name: private-b\nkubernetesVersion: 1.34.1"),
  "groups/nodes.yaml": instanceGroup("subnets: [private-a]"),
};
const NODES = "groups/nodes.yaml";
const subnetName = { start: { line: 6, character: 12 }, end: { line: 6, character: 21 } };

async function editingNodes(options?) {
  const editor = await startEditor(folderWith(files), options);
  await editor.open(NODES, files[NODES]);
  return editor;
}

test("finds references and definitions in files that are not open", async () => {
  const editor = await editingNodes();
  const definition = { uri: editor.uriOf("cluster.yaml"), range: subnetName };
  const context = { includeDeclaration: true };
  expect(await editor.at("textDocument/references", NODES, "private-a", { context })).toMatchObject([
    definition,
    { uri: editor.uriOf(NODES) },
  ]);
  expect(await editor.at("textDocument/definition", NODES, "private-a")).toEqual([definition]);
});

test("renames across files, and says why when it will not", async () => {
  const editor = await editingNodes({ capabilities: { textDocument: { rename: { prepareSupport: true } } } });
  expect(editor.capabilities.renameProvider).toEqual({ prepareProvider: true });
  expect(await editor.at("textDocument/prepareRename", NODES, "private-a")).toMatchObject({ placeholder: "private-a" });
  const edit = await editor.at("textDocument/rename", NODES, "private-a", { newName: "inner" });
  expect(editor.textAfter(NODES, edit)).toBe(files[NODES].replace("private-a", "inner"));
  expect(edit.changes[editor.uriOf("cluster.yaml")]).toEqual([{ range: subnetName, newText: "inner" }]);
  await expect(editor.at("textDocument/rename", NODES, "private-a", { newName: "private-b" })).rejects.toThrow(
    'the subnet "private-b" already exists',
  );
});

test.each([
  [true, "selectionRange"],
  [false, "location"],
])("lists a file's objects, nested: %s", async (hierarchicalDocumentSymbolSupport, key) => {
  const editor = await editingNodes({
    capabilities: { textDocument: { documentSymbol: { hierarchicalDocumentSymbolSupport } } },
  });
  expect(await editor.at("textDocument/documentSymbol", NODES, "")).toMatchObject([
    { name: "InstanceGroup nodes", [key]: expect.anything() },
  ]);
  await editor.open("other.yaml", "apiVersion: v1\nkind: ConfigMap\n");
  expect(await editor.at("textDocument/documentSymbol", "other.yaml", "")).toBeNull();
});

test("a rename and a fix name the version of each open file, for a client that takes it", async () => {
  const editor = await editingNodes({ capabilities: { workspace: { workspaceEdit: { documentChanges: true } } } });
  const versioned = (name, version) => ({ uri: editor.uriOf(name), version });
  const documentsOf = ({ documentChanges }) => documentChanges.map(({ textDocument }) => textDocument);
  await editor.replace(NODES, "subnets:", "role: Nod\n  subnets:");

  const renamed = await editor.at("textDocument/rename", NODES, "private-a", { newName: "inner" });
  expect(renamed.changes).toBeUndefined();
  expect(documentsOf(renamed)).toEqual(expect.arrayContaining([versioned("cluster.yaml", null), versioned(NODES, 2)]));
  const [fix] = await editor.at("textDocument/codeAction", NODES, "Nod", { context: { only: ["quickfix"] } });
  expect(documentsOf(fix.edit)).toEqual([versioned(NODES, 2)]);
});
