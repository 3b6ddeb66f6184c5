import { expect, test, vi } from "vitest";
import { folderWith } from "../support/built";
import { startEditor } from "../support/editor";
import { instanceGroup } from "../support/manifests";

const FAULTY = instanceGroup("role: Node\nmaxPrice: 0.5\nmachineTpye: m5.large");
const codesOf = (diagnostics) => diagnostics.map(({ code }) => code);

async function editing(text, options) {
  const editor = await startEditor(folderWith(), options);
  await editor.open("nodes.yaml", text);
  return editor;
}

test("publishes findings with a link, and follows edits", async () => {
  const editor = await editing(FAULTY);
  expect((await editor.diagnostics("nodes.yaml"))[0]).toMatchObject({
    code: "schema/wrong-type",
    severity: 1,
    source: "cluster-yaml",
    codeDescription: { href: expect.stringMatching(/^file:.*\/docs\/rules\/schema\/wrong-type\.md$/) },
    range: { start: { line: 8, character: 12 }, end: { line: 8, character: 15 } },
  });
  await editor.replace("nodes.yaml", "0.5", '"0.5"');
  expect(codesOf(await editor.diagnostics("nodes.yaml"))).toEqual(["schema/unknown-key"]);
  await editor.close("nodes.yaml");
  expect(await editor.diagnostics("nodes.yaml", (found) => found.length === 0)).toEqual([]);
});

test("offers the fix first, then ways to ignore, and fix-all", async () => {
  const editor = await editing(FAULTY);
  const actions = await editor.at("textDocument/codeAction", "nodes.yaml", "machineTpye", {
    context: { diagnostics: [] },
  });
  expect(actions[0]).toMatchObject({ title: "Rename to machineType", kind: "quickfix", isPreferred: true });
  expect(editor.textAfter("nodes.yaml", actions[0].edit)).toBe(FAULTY.replace("Tpye", "Type"));
  expect(actions.map(({ title }) => title)).toContain("Ignore schema/unknown-key on this line");

  const context = { diagnostics: [], only: ["source.fixAll"] };
  const [all, ...others] = await editor.at("textDocument/codeAction", "nodes.yaml", "apiVersion", { context });
  expect([editor.textAfter("nodes.yaml", all.edit), others]).toEqual([FAULTY.replace("0.5", '"0.5"'), []]);
});

test("completes with snippets, and resolves the docs later", async () => {
  const editor = await editing(instanceGroup("role: Node\nkubel"));
  const item = (await editor.at("textDocument/completion", "nodes.yaml", "kubel")).find(
    ({ label }) => label === "kubelet",
  );
  expect(item).toMatchObject({ insertTextFormat: 2, textEdit: { newText: "kubelet:\n  $0" } });
  expect(item.documentation).toBeUndefined();
  expect((await editor.connection.sendRequest("completionItem/resolve", item)).documentation.value).toContain(
    "**kubelet**",
  );
});

test("gives a plain client plain text", async () => {
  const capabilities = { textDocument: { hover: { contentFormat: ["plaintext"] } } };
  const editor = await editing(instanceGroup("role: Node\nkubel"), { capabilities, hasRoot: false });
  const item = (await editor.at("textDocument/completion", "nodes.yaml", "kubel")).find(
    ({ label }) => label === "kubelet",
  );
  expect(item).toMatchObject({ insertTextFormat: 1, textEdit: { newText: "kubelet:\n    " } });
  const { contents } = await editor.at("textDocument/hover", "nodes.yaml", "role");
  expect(contents).toEqual({ kind: "plaintext", value: expect.stringMatching(/^role: string/) });
  expect((await editor.diagnostics("nodes.yaml"))[0].codeDescription).toBeUndefined();
});

test("takes settings from the initialization options, and from later changes", async () => {
  const editor = await editing(FAULTY, { initializationOptions: { rules: { "schema/wrong-type": "off" } } });
  expect(codesOf(await editor.diagnostics("nodes.yaml"))).toEqual(["schema/unknown-key"]);
  const change = (clusterYaml) =>
    editor.connection.sendNotification("workspace/didChangeConfiguration", { settings: { clusterYaml } });
  await change({ rules: { "schema/unknown-key": "off" } });
  expect(codesOf(await editor.diagnostics("nodes.yaml", ([first]) => first.severity === 1))).toEqual([
    "schema/wrong-type",
  ]);
  await change({ kopsVersion: "new" });
  const complaint = await vi.waitUntil(
    () => editor.received.find(({ method }) => method === "window/showMessage"),
    30_000,
  );
  expect(complaint.params.message).toContain("kopsVersion must be a version");
});

test("has no answer for other YAML", async () => {
  const editor = await editing("apiVersion: v1\nkind: Pod\nspec: [\n");
  expect(await editor.diagnostics("nodes.yaml")).toEqual([]);
  expect(await editor.at("textDocument/hover", "nodes.yaml", "kind")).toBeNull();
  expect(await editor.at("textDocument/completion", "nodes.yaml", "spec")).toEqual([]);
});
