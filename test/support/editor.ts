import { spawn } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { onTestFinished, vi } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { BIN } from "./built";

export const FULL_CAPABILITIES = {
  textDocument: {
    publishDiagnostics: { relatedInformation: true, codeDescriptionSupport: true, tagSupport: { valueSet: [1, 2] } },
    completion: { completionItem: { snippetSupport: true, documentationFormat: ["markdown"] } },
    hover: { contentFormat: ["markdown"] },
  },
};

/** Drives the built server over stdio, as an editor would. Other options go into `initialize`. */
export async function startEditor(folder, { hasRoot = true, ...initialize } = {}) {
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  onTestFinished(() => {
    connection.dispose();
    server.kill();
  });
  const published = new Map();
  const buffers = new Map();
  /** Everything else that the server sent, as `{ method, params }`. */
  const received = [];
  connection.onNotification((method, params) => {
    if (method === "textDocument/publishDiagnostics") published.set(params.uri, params);
    else received.push({ method, params });
  });
  const progress = [];
  connection.onUnhandledProgress(({ value }) => progress.push(value));
  connection.onRequest((method, params) => {
    received.push({ method, params });
    return null;
  });
  connection.listen();

  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const rootUri = hasRoot ? pathToFileURL(folder).href : null;
  const { capabilities } = await connection.sendRequest("initialize", {
    processId: null,
    rootUri,
    capabilities: FULL_CAPABILITIES,
    ...initialize,
  });
  await connection.sendNotification("initialized", {});

  return {
    connection,
    capabilities,
    received,
    progress,
    uriOf,
    open(name, text) {
      buffers.set(name, TextDocument.create(uriOf(name), "yaml", 1, text));
      const textDocument = { uri: uriOf(name), languageId: "yaml", version: 1, text };
      return connection.sendNotification("textDocument/didOpen", { textDocument });
    },
    /** Replaces the first occurrence of some text. */
    replace(name, old, text) {
      const buffer = buffers.get(name);
      const start = buffer.getText().indexOf(old);
      if (start < 0) throw new Error(`${name} does not hold ${old}`);
      const contentChanges = [
        { range: { start: buffer.positionAt(start), end: buffer.positionAt(start + old.length) }, text },
      ];
      TextDocument.update(buffer, contentChanges, buffer.version + 1);
      const textDocument = { uri: buffer.uri, version: buffer.version };
      return connection.sendNotification("textDocument/didChange", { textDocument, contentChanges });
    },
    save: (name) => connection.sendNotification("textDocument/didSave", { textDocument: { uri: uriOf(name) } }),
    close: (name) => connection.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(name) } }),
    /** What was last published for a file, open or not. */
    latest: (name) => published.get(uriOf(name))?.diagnostics ?? [],
    /** Waits for diagnostics of the buffer's current version that satisfy `until`. */
    async diagnostics(name, until = (_diagnostics) => true) {
      const latest = () => published.get(uriOf(name));
      const isThere = () => latest() && (latest().version ?? buffers.get(name).version) === buffers.get(name).version;
      await vi.waitUntil(() => isThere() && until(latest().diagnostics), { timeout: 30_000, interval: 10 });
      return latest().diagnostics;
    },
    /** Sends a request with the cursor at the start of some text. */
    at(method, name, text, params = {}) {
      const position = buffers.get(name).positionAt(buffers.get(name).getText().indexOf(text));
      const range = { start: position, end: position };
      return connection.sendRequest(method, { textDocument: { uri: uriOf(name) }, position, range, ...params });
    },
    /** A buffer's text as a workspace edit would leave it. */
    textAfter: (name, { changes }) => TextDocument.applyEdits(buffers.get(name), changes[uriOf(name)]),
  };
}
