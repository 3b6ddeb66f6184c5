// Measures large workspaces and long sessions.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEdits, OURS, openIn, prepared, timed } from "./client.mjs";
import { kopsFile } from "./workloads.mjs";

const OTHER_FILES_PER_CLUSTER = 20;
const OTHER_YAML = `apiVersion: apps/v1\nkind: Deployment\nspec:\n${"  # filler\n".repeat(60)}`;
const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS/1024))';

/** A committed repository with so many clusters of 10 groups. */
function repositoryOf(clusters) {
  const folder = mkdtempSync(join(tmpdir(), "cluster-yaml-bench-"));
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (let index = 0; index < clusters; index++) {
    write(`clusters/${index}/cluster.yaml`, kopsFile(10, `c${index}.example.com`));
    for (let other = 0; other < OTHER_FILES_PER_CLUSTER; other++) write(`apps/${index}/${other}.yaml`, OTHER_YAML);
  }
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: folder,
    });
  git("init", "--quiet");
  git("add", ".");
  git("commit", "--quiet", "-m", "Start");
  return folder;
}

const { text, places } = prepared(kopsFile(10, "c0.example.com"), "rootVolumeSize");
const sceneIn = (folder) => ({ folder, path: join(folder, "clusters/0/cluster.yaml"), text });
const row = (...cells) =>
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(1) : cell)).join(" | ")} |`);

row(
  "Clusters",
  "first diagnostics, ms",
  "indexed, s",
  "edit to diagnostics, ms",
  "server peak, MB",
  "check, s",
  "check peak, MB",
);
row(...Array(7).fill("---"));
for (const clusters of [1, 100, 1000]) {
  const folder = repositoryOf(clusters);
  let client;
  const first = await timed(async () => (client = await openIn(OURS, sceneIn(folder))));
  // A short scan shows no progress to wait for.
  const indexing = clusters > 1 ? (first + (await timed(() => client.indexed))) / 1000 : "-";
  const edit = await afterEdits(client, places, 201);
  const peak = client.peakMemory();
  client.stop();
  let run;
  const check = await timed(
    () => (run = spawnSync(process.execPath, ["--import", PRINT_PEAK, OURS[0], "check", folder], { encoding: "utf8" })),
  );
  if (run.status !== 0) throw new Error(run.stdout.slice(-2000) + run.stderr);
  row(String(clusters), first, indexing, edit, peak, check / 1000, Number(run.stderr));
  rmSync(folder, { recursive: true });
}

const folder = repositoryOf(1);
const client = await openIn(OURS, sceneIn(folder));
const memory = [];
for (let thousands = 0; thousands < 10; thousands++) {
  await afterEdits(client, places, 1000);
  memory.push(client.memory().toFixed(0));
}
console.log(`\nResident memory after each 1,000 of 10,000 edits, MB: ${memory.join(", ")}`);
client.stop();
rmSync(folder, { recursive: true });
