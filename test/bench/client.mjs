import { spawn } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

export const OURS = ["dist/cli.js", "lsp", "--stdio"];

const CAPABILITIES = {
  workspace: { configuration: true, workspaceFolders: true, didChangeWatchedFiles: { dynamicRegistration: true } },
  window: { workDoneProgress: true },
  textDocument: {
    completion: { completionItem: { snippetSupport: true } },
    hover: { contentFormat: ["markdown"] },
    publishDiagnostics: { codeDescriptionSupport: true },
  },
};

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Starts a server and opens one file in it. Resolves once that file has a diagnostic. */
export async function openIn(command, { folder, path, text, settings = {} }) {
  const server = spawn(process.execPath, command, { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  const events = new EventEmitter();
  const next = async (name, fits) => {
    for await (const [params] of on(events, name)) if (fits(params)) return params;
  };
  connection.onNotification((method, params) => events.emit(method, params));
  connection.onUnhandledProgress(({ value }) => events.emit("progress", value));
  connection.onRequest((method, params) =>
    method === "workspace/configuration" ? params.items.map(({ section }) => settings[section] ?? {}) : null,
  );
  connection.listen();

  const [uri, rootUri] = [path, folder].map((each) => pathToFileURL(each).href);
  const diagnosed = (wanted = uri) =>
    next("textDocument/publishDiagnostics", (params) => params.uri === wanted && params.diagnostics.length > 0);
  const open = (path, text) => {
    const textDocument = { uri: pathToFileURL(path).href, languageId: "yaml", version: 1, text };
    void connection.sendNotification("textDocument/didOpen", { textDocument });
    return diagnosed(textDocument.uri);
  };
  const indexed = next("progress", ({ kind }) => kind === "end");
  const workspaceFolders = [{ uri: rootUri, name: "bench" }];
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri,
    workspaceFolders,
    capabilities: CAPABILITIES,
  });
  void connection.sendNotification("initialized", {});
  await open(path, text);

  let version = 1;
  const lengths = new Map();
  const megabytes = (field) =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) / 1024;
  return {
    open,
    diagnosed,
    indexed,
    publishedUntil: (isLast) => next("textDocument/publishDiagnostics", isLast),
    /** Writes a new number over the one at a position. Its length differs, so all that follows moves, as in typing. */
    edit({ line, character }) {
      const length = lengths.get(line) ?? 3;
      const number = length === 3 ? 1000 + (version % 9000) : 101 + (version % 800);
      lengths.set(line, String(number).length);
      const range = { start: { line, character }, end: { line, character: character + length } };
      const contentChanges = [{ range, text: String(number) }];
      void connection.sendNotification("textDocument/didChange", {
        textDocument: { uri, version: ++version },
        contentChanges,
      });
    },
    ask: (method, position) => connection.sendRequest(method, { textDocument: { uri }, position }),
    peakMemory: () => megabytes("VmHWM"),
    memory: () => megabytes("VmRSS"),
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}

/** Gives a text one fault, so that every answer has a diagnostic, and finds the places to edit. */
export function prepared(text, key) {
  const lines = `${text}unknownKey: 1\n`.split("\n");
  const places = lines.flatMap((source, line) =>
    new RegExp(` ${key}: 100(?: #.*)?$`).test(source) ? { line, character: source.indexOf(": 100") + 2 } : [],
  );
  return { text: lines.join("\n"), places };
}

/** The median time from an edit to what follows it. Each round starts once the last has been diagnosed. */
export async function afterEdits(client, places, rounds, method) {
  const durations = [];
  for (let round = 0; round < rounds; round++) {
    const place = places[(round * 7) % places.length];
    const diagnosed = client.diagnosed();
    const answer = async () => {
      client.edit(place);
      const result = await (method ? client.ask(method, { ...place, character: place.character - 4 }) : diagnosed);
      if (!result || (result.items ?? result).length === 0) throw new Error(`No answer to ${method}.`);
    };
    durations.push(await timed(answer));
    await diagnosed;
  }
  return median(durations);
}
