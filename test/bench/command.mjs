import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { OURS, timed } from "./client.mjs";

const PRINT_PEAK = "./test/bench/print-peak.cjs";

export function writeAll(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A repository of its own, or kustomizations would be looked for among other temporary files. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "cluster-yaml-bench-"));
  spawnSync("git", ["init", "--quiet", folder]);
  writeAll(folder, files);
  return folder;
}

/** Runs `check` on a folder. The time includes the start of Node, and the peak is the resident size in MB. */
export async function runCheck(folder, { nodeFlags = [], build = OURS[0] } = {}) {
  const command = [...nodeFlags, "--require", PRINT_PEAK, build, "check", folder];
  let run;
  const milliseconds = await timed(
    () => (run = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: 2 ** 28 })),
  );
  const peak = Number(run.stderr.trim().split("\n").at(-1));
  return { status: run.status, output: run.stdout + run.stderr, seconds: milliseconds / 1000, peak };
}

export const printRow = (...cells) =>
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(1) : cell)).join(" | ")} |`);

export function printHeader(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}
