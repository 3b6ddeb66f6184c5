// Races the built server against yaml-language-server over LSP. An argument keeps the workloads whose name holds it.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEdits, median, OURS, openIn, prepared, ROUNDS, timed } from "./client.mjs";
import { folderWith, printHeader, printRow } from "./command.mjs";
import { WORKLOADS } from "./workloads.mjs";

const PEER = ".tools/peer/node_modules/yaml-language-server/bin/yaml-language-server";
const STARTS = Math.min(5, ROUNDS);

if (!existsSync(PEER))
  execFileSync("npm", ["install", "--prefix", ".tools/peer", "yaml-language-server@2.0.0"], { stdio: "inherit" });

/** The peer gets our own JSON Schemas for the kinds in the file, and no store to ask. */
function peerSettings(folder, text) {
  const typeOf = (document) =>
    ["kind", "apiVersion"].map((key) => new RegExp(`^${key}: (\\S+)`, "m").exec(document)?.[1]);
  const kinds = new Set(text.split(/^---/m).map((document) => typeOf(document).join(" ")));
  const branches = [...kinds]
    .filter((entry) => entry.includes("k8s.io/"))
    .map((entry) => {
      const [kind, apiVersion] = entry.split(" ");
      const schema = execFileSync(process.execPath, [OURS[0], "schema", kind, "--api-version", apiVersion], {
        maxBuffer: 2 ** 26,
      });
      return `{ "if": { "properties": { "kind": { "const": "${kind}" } } }, "then": ${schema.toString()} }`;
    });
  const path = join(folder, "schema.json");
  writeFileSync(path, `{ "allOf": [${branches.join(",")}] }`);
  const schemas = { [pathToFileURL(path).href]: "*.yaml" };
  const off = { enable: false };
  return {
    yaml: { schemas, validate: true, hover: true, completion: true, schemaStore: off, kubernetesCRDStore: off },
  };
}

const REQUESTS = { diagnostics: undefined, completion: "textDocument/completion", hover: "textDocument/hover" };

/** The servers take turns at each measure, since a shared machine's speed drifts. */
async function race(runners, places) {
  const starts = runners.map(() => []);
  const clients = [];
  for (let start = 0; start < STARTS; start++) {
    for (const [index, { command, scene }] of runners.entries()) {
      starts[index].push(await timed(async () => (clients[index] = await openIn(command, scene))));
      if (start < STARTS - 1) clients[index].stop();
    }
  }
  const rows = [["start to first diagnostics, ms", ...starts.map(median)]];
  for (const [name, method] of Object.entries(REQUESTS)) {
    const row = [`edit to ${name}, ms`];
    for (const client of clients) row.push(await afterEdits(client, places, ROUNDS, method));
    rows.push(row);
  }
  rows.push(["peak memory, MB", ...clients.map((client) => client.peakMemory())]);
  for (const client of clients) client.stop();
  return rows;
}

for (const workload of WORKLOADS.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const { text, places } = prepared(workload.text, workload.edited);
  const folder = folderWith({ "cluster.yaml": text });
  const scene = { folder, path: join(folder, "cluster.yaml"), text };
  const peer = { command: [PEER, "--stdio"], scene: { ...scene, settings: peerSettings(folder, text) } };
  const rows = await race([{ command: OURS, scene }, peer], places);
  rmSync(folder, { recursive: true });
  printHeader(`${workload.name} (${text.split("\n").length - 1} lines)`, "cluster-yaml", "peer", "times lower");
  for (const [name, ours, theirs] of rows) printRow(name, ours, theirs, theirs / ours);
}
