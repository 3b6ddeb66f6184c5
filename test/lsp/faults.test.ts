import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { createMessageConnection, ErrorCodes, StreamMessageReader } from "vscode-languageserver/node";
import { connect } from "../../server/src/lsp/connection";
import { folderWith } from "../support/built";
import { startEditor } from "../support/editor";
import { instanceGroup, kopsCluster } from "../support/manifests";

const FAULTY = instanceGroup("role: Nod");
const AT_CURSOR = ["hover", "completion", "definition", "references", "prepareRename", "codeAction"];

async function expectCarriesOn(editor) {
  await editor.open("other.yaml", FAULTY);
  expect(await editor.diagnostics("other.yaml")).not.toEqual([]);
}

test("a request that lacks a parameter is refused by that parameter's name", async () => {
  const editor = await startEditor(folderWith());
  const textDocument = { uri: editor.uriOf("a.yaml") };
  for (const [method, params, name] of [
    ["textDocument/hover", undefined, "textDocument"],
    ["textDocument/completion", { textDocument, position: { line: -1, character: "x" } }, "position"],
    ["textDocument/codeAction", { textDocument }, "range"],
    ["textDocument/codeLens", { textDocument: { uri: 1 } }, "textDocument"],
    ["workspace/symbol", {}, "query"],
  ] as const) {
    await expect(editor.connection.sendRequest(method, params)).rejects.toMatchObject({
      code: ErrorCodes.InvalidParams,
      message: `${method} needs a valid ${name} parameter.`,
    });
  }
  await expectCarriesOn(editor);
});

test("a malformed notification is logged", async () => {
  const editor = await startEditor(folderWith());
  await editor.connection.sendNotification("textDocument/didOpen", { textDocument: { uri: editor.uriOf("a.yaml") } });
  await editor.connection.sendNotification("textDocument/didChange");
  await expectCarriesOn(editor);
  expect(editor.received.map(({ params }) => params.message)).toEqual([
    "textDocument/didOpen needs a valid textDocument parameter.",
    "textDocument/didChange needs a valid textDocument parameter.",
  ]);
});

test.each(["a.yaml", "unknown.yaml"])("a position past the end of %s is no fault", async (name) => {
  const editor = await startEditor(folderWith());
  await editor.open("a.yaml", FAULTY);
  const position = { line: 999, character: 999 };
  const params = { textDocument: { uri: editor.uriOf(name) }, position, range: { start: position, end: position } };
  for (const method of AT_CURSOR) {
    const answer = editor.connection.sendRequest(`textDocument/${method}`, { ...params, context: {} });
    await expect(answer).resolves.toBeDefined();
  }
});

test("a buffer past a limit gets its error, and requests in it are answered", async () => {
  const editor = await startEditor(folderWith());
  await editor.open("a.yaml", kopsCluster(`x: ${"[".repeat(100_000)}`));
  expect(await editor.diagnostics("a.yaml")).toMatchObject([{ code: "yaml/limit" }]);
  for (const method of AT_CURSOR)
    await expect(editor.at(`textDocument/${method}`, "a.yaml", "x:", { context: {} })).resolves.toBeDefined();
  await expectCarriesOn(editor);
});

test("invalid JSON and a handler that throws are answered without a word of what was sent", async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const server = connect(input, output);
  const fail = () => {
    throw new Error("hunter2");
  };
  server.onRequest("now", fail);
  server.onRequest("later", async () => fail());
  server.onNotification("note", fail);
  server.listen();
  const sent = [];
  new StreamMessageReader(output).listen((message) => sent.push(message));
  onTestFinished(() => server.dispose());

  const call = (method, id) => JSON.stringify({ jsonrpc: "2.0", id, method, params: { capabilities: {} } });
  const calls = [call("initialize", 0), call("now", 1), call("later", 2), call("note")];
  for (const body of ['{"a": hunter2', '{"text": "hunter2"}', ...calls])
    input.write(`Content-Length: ${body.length}\r\n\r\n${body}`);
  await vi.waitUntil(() => sent.length === 6, { timeout: 30_000 });
  expect(sent.flatMap(({ error }) => error?.code ?? [])).toEqual([-32700, -32603, -32603]);
  expect(JSON.stringify(sent)).not.toContain("hunter2");
});

test("takes messages only between initialize and shutdown", async () => {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const [server, client] = [connect(input, output), createMessageConnection(output, input)];
  const notes = [];
  server.onRequest("ask", () => "answer");
  server.onNotification("note", ({ when }) => notes.push(when));
  for (const end of [server, client]) {
    end.listen();
    onTestFinished(() => end.dispose());
  }
  const initialize = () => client.sendRequest("initialize", { processId: null, capabilities: {} });

  await client.sendNotification("note", { when: "before" });
  await expect(client.sendRequest("ask")).rejects.toMatchObject({ code: -32002 });
  await expect(client.sendRequest("shutdown")).rejects.toMatchObject({ code: -32002 });
  await initialize();
  await client.sendNotification("note", { when: "between" });
  await expect(initialize()).rejects.toMatchObject({ code: -32600 });
  await expect(client.sendRequest("ask")).resolves.toBe("answer");
  await client.sendRequest("shutdown");
  await client.sendNotification("note", { when: "after" });
  await expect(client.sendRequest("ask")).rejects.toMatchObject({ code: -32600 });
  expect(notes).toEqual(["between"]);
});
