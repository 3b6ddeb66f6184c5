import { spawn } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

export const OURS = ["dist/cli.js", "lsp", "--stdio"];

export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 21);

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
  /** Writes over the three characters at a position, or over what was last written there. */
  const write = ({ line, character }, text) => {
    const range = { start: { line, character }, end: { line, character: character + (lengths.get(line) ?? 3) } };
    lengths.set(line, text.length);
    void connection.sendNotification("textDocument/didChange", {
      textDocument: { uri, version: ++version },
      contentChanges: [{ range, text }],
    });
  };
  const megabytes = (field) =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]) / 1024;
  return {
    open,
    diagnosed,
    indexed,
    publishedUntil: (isLast) => next("textDocument/publishDiagnostics", isLast),
    write,
    /** Writes a number of another length, so all that follows moves, as in typing. It is new, so it must be parsed. */
    edit: (place) =>
      write(place, String(lengths.get(place.line) === 4 ? 101 + (version % 800) : 1000 + (version % 9000))),
    ask: (method, position) => connection.sendRequest(method, { textDocument: { uri }, position }),
    peakMemory: () => megabytes("VmHWM"),
    memory: () => megabytes("VmRSS"),
    stop() {
      connection.dispose();
      server.kill();
    },
  };
}

/** Gives a text one fault, so that every answer has a diagnostic, and makes each value of a key a place to edit. */
export function prepared(text, key) {
  const lines = text
    .replace(/^kind: .*\n/m, "$&unknownKey: 1\n")
    .replaceAll(new RegExp(`^( +)${key}: .*`, "gm"), `$1${key}: 100`)
    .split("\n");
  const places = lines.flatMap((source, line) =>
    source.endsWith(` ${key}: 100`) ? { line, character: source.length - 3 } : [],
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
      if (!result || (result.items ?? result).length === 0)
        throw new Error(`No answer to ${method} at line ${place.line + 1}.`);
    };
    durations.push(await timed(answer));
    await diagnosed;
  }
  return median(durations);
}
