// Races the built server against yaml-language-server over LSP. An argument keeps the workloads whose name holds it.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterEdits, median, OURS, openIn, prepared, timed } from "./client.mjs";
import { printHeader, printRow } from "./command.mjs";
import { WORKLOADS } from "./workloads.mjs";

const PEER = ".tools/peer/node_modules/yaml-language-server/bin/yaml-language-server";
const STARTS = 7;
const ROUNDS = 31;

if (!existsSync(PEER))
  execFileSync("npm", ["install", "--prefix", ".tools/peer", "yaml-language-server@2.0.0"], { stdio: "inherit" });

/** The peer gets our own JSON Schemas for the kinds in the file, and no store to ask. */
function peerSettings(folder, text) {
  const kinds = new Set(
    Array.from(text.matchAll(/^apiVersion: (\S+)\nkind: (\S+)/gm), ([, apiVersion, kind]) => `${kind} ${apiVersion}`),
  );
  const branches = [...kinds].map((entry) => {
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

async function measure(command, scene, places) {
  const starts = [];
  let client;
  for (let start = 0; start < STARTS; start++) {
    client?.stop();
    starts.push(await timed(async () => (client = await openIn(command, scene))));
  }
  const results = {
    "start to first diagnostics, ms": median(starts),
    "edit to diagnostics, ms": await afterEdits(client, places, ROUNDS),
    "edit to completion, ms": await afterEdits(client, places, ROUNDS, "textDocument/completion"),
    "edit to hover, ms": await afterEdits(client, places, ROUNDS, "textDocument/hover"),
    "peak memory, MB": client.peakMemory(),
  };
  client.stop();
  return results;
}

for (const workload of WORKLOADS.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const folder = mkdtempSync(join(tmpdir(), "cluster-yaml-bench-"));
  const { text, places } = prepared(workload.text, workload.edited);
  const scene = { folder, path: join(folder, "cluster.yaml"), text };
  writeFileSync(scene.path, text);
  const ours = await measure(OURS, scene, places);
  const peer = await measure([PEER, "--stdio"], { ...scene, settings: peerSettings(folder, text) }, places);
  rmSync(folder, { recursive: true });
  printHeader(`${workload.name} (${text.split("\n").length - 1} lines)`, "cluster-yaml", "peer", "times lower");
  for (const [name, value] of Object.entries(ours)) printRow(name, value, peer[name], peer[name] / value);
}
