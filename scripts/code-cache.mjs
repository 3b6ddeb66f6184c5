import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-languageserver/node";

const EXAMPLES = ["kops/cluster.yaml", "cluster-api/control-plane.yaml"];

/** V8 compiles a function when it is first called, so the cache is taken from a server that has done some work. */
export async function writeCodeCache() {
  // A cache is used only under the flags that it was made with, and the server changes them after it has loaded.
  const saveOnExit = `
    require("node:v8").setFlagsFromString = () => {};
    process.argv = [process.execPath, "cli.js", "lsp"];
    const { script } = require("./dist/cli.js");
    process.on("exit", () => require("node:fs").writeFileSync("dist/main.cache", script.createCachedData()));`;
  const server = spawn(process.execPath, ["-e", saveOnExit], { stdio: ["pipe", "pipe", "inherit"] });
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
    await connection.sendNotification("textDocument/didOpen", { textDocument });
    for (const method of ["codeAction", "completion", "hover"])
      await connection.sendRequest(`textDocument/${method}`, params);
  }
  await connection.sendRequest("shutdown");
  await connection.sendNotification("exit");
  await once(server, "exit");
}
