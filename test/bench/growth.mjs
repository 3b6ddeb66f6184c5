// Measures how `check` grows with its input in many directions, and how soon it refuses what passes a limit.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, OURS, openIn, prepared, timed } from "./client.mjs";
import { printHeader, printRow, runCheck, writeAll } from "./command.mjs";
import { GROWING, PAST_LIMITS } from "./shapes.mjs";
import { kopsFile } from "./workloads.mjs";

const RUNS = 3;
const SMALL_HEAP = ["--max-old-space-size=512"];

async function measure(files) {
  const folder = mkdtempSync(join(tmpdir(), "cluster-yaml-bench-"));
  writeAll(folder, typeof files === "string" ? { "a.yaml": files } : files);
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await runCheck(folder, SMALL_HEAP));
  rmSync(folder, { recursive: true });
  return { ...runs[0], seconds: median(runs.map(({ seconds }) => seconds)) };
}

/** From opening a text to its diagnostics, in a server that has answered one small file. */
async function measureOpening(text) {
  const folder = mkdtempSync(join(tmpdir(), "cluster-yaml-bench-"));
  const scene = { folder, path: join(folder, "first.yaml"), text: prepared(kopsFile(4, "first.example.com")).text };
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const client = await openIn([...SMALL_HEAP, ...OURS], scene);
    times.push(await timed(() => client.open(join(folder, "a.yaml"), text)));
    client.stop();
  }
  rmSync(folder, { recursive: true });
  return median(times) / 1000;
}

const chosen = (cases) => cases.filter(({ name }) => name.includes(process.argv[2] ?? ""));

printHeader("Input", "count", "s", "tenfold, s", "times the time", "times the memory");
for (const { name, count, make } of chosen(GROWING)) {
  const [small, large] = [await measure(make(count)), await measure(make(count * 10))];
  if (large.status > 1 || large.output.includes("yaml/limit")) throw new Error(`Not checked whole: ${name}.`);
  printRow(name, String(count), small.seconds, large.seconds, large.seconds / small.seconds, large.peak / small.peak);
}

printHeader("Past the limit on", "editor, s", "check, s");
for (const { name, where, make } of chosen(PAST_LIMITS)) {
  const { output, seconds } = await measure(make());
  if (!new RegExp(`the limit of [\\d,]+ ${name}`).test(output)) throw new Error(`No error names the limit on ${name}.`);
  printRow(where ? `${name}, ${where}` : name, (await measureOpening(make())).toFixed(2), seconds.toFixed(2));
}
