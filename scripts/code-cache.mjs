import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

const EXAMPLES = ["kops/cluster.yaml", "cluster-api/control-plane.yaml"];

/** Node's arguments for a run of the command that adds what it has compiled to the cache. */
const savingOnExit = (...args) => [
  "-e",
  // A cache is used only under the flags that it was made with, and the server changes them after it has loaded.
  `require("node:v8").setFlagsFromString = () => {};
  process.argv = [process.execPath, "cli.js", ...${JSON.stringify(args)}];
  process.execArgv = [];
  const { script } = require("./dist/cli.js");
  process.on("exit", () => require("node:fs").writeFileSync("dist/main.cache", script.createCachedData()));`,
];

/** V8 compiles a function when it is first called, so the cache is taken from runs that have done some work. */
export async function writeCodeCache() {
  const check = spawnSync(process.execPath, savingOnExit("check", ...EXAMPLES.map((name) => `examples/${name}`)));
  if (check.status !== 0 && check.status !== 1) throw new Error(`The built command failed: ${check.stderr}`);
  const server = spawn(process.execPath, savingOnExit("lsp"), { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(server.stdout, server.stdin);
  connection.onClose(() => connection.dispose());
  connection.listen();
  await connection.sendRequest("initialize", {
    rootUri: null,
    capabilities: {},
    initializationOptions: { trusted: false },
  });
  await connection.sendNotification("initialized", {});
  for (const name of EXAMPLES) {
    const path = `examples/${name}`;
    const textDocument = { uri: pathToFileURL(path).href, version: 1, text: readFileSync(path, "utf8") };
    const position = { line: 6, character: 4 };
    const params = { textDocument, position, range: { start: position, end: position }, context: { diagnostics: [] } };
    const published = new Promise((resolve) => connection.onNotification("textDocument/publishDiagnostics", resolve));
    await connection.sendNotification("textDocument/didOpen", { textDocument });
    await published;
    for (const method of ["codeAction", "completion", "hover"])
      await connection.sendRequest(`textDocument/${method}`, params);
  }
  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  await once(server, "exit");
}
