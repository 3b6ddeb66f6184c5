// Measures how `check` grows with its input in many directions.
import { rmSync } from "node:fs";
import { median } from "./client.mjs";
import { folderWith, printHeader, printRow, runCheck } from "./command.mjs";
import { GROWING } from "./shapes.mjs";

const RUNS = 3;
const SMALL_HEAP = ["--max-old-space-size=512"];

async function measure(files) {
  const folder = folderWith(typeof files === "string" ? { "a.yaml": files } : files);
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await runCheck(folder, { nodeFlags: SMALL_HEAP }));
  rmSync(folder, { recursive: true });
  return { ...runs[0], seconds: median(runs.map(({ seconds }) => seconds)) };
}

const chosen = (cases) => cases.filter(({ name }) => name.includes(process.argv[2] ?? ""));

printHeader("Input", "count", "s", "tenfold, s", "times the time", "times the memory");
for (const { name, count, make } of chosen(GROWING)) {
  const [small, large] = [await measure(make(count)), await measure(make(count * 10))];
  if (large.status > 1 || large.output.includes("yaml/limit")) throw new Error(`Not checked whole: ${name}.`);
  printRow(name, String(count), small.seconds, large.seconds, large.seconds / small.seconds, large.peak / small.peak);
}
