// Measures large workspaces and long sessions. `BENCH_OTHER_BUILD` names the `cli.js` of a build to compare `check` with.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { afterEdits, median, OURS, openIn, prepared, timed } from "./client.mjs";
import { folderWith, printHeader, printRow, runCheck, writeAll } from "./command.mjs";
import { kopsFile, times } from "./workloads.mjs";

const OTHER_FILES_PER_CLUSTER = 20;
const OTHER_YAML = `apiVersion: apps/v1\nkind: Deployment\nspec:\n${"  # filler\n".repeat(60)}`;

/** Gives each document a line of its own, as in a repository that was not made from one template. */
const unlike = (text, index) =>
  text.replaceAll(/^kind: .*\n/gm, (line, offset) => `${line}# Part ${offset} of cluster ${index}.\n`);

/** A committed repository with so many clusters of 10 groups. */
function repositoryOf(clusters, vary) {
  const folder = folderWith({});
  for (let index = 0; index < clusters; index++) {
    const others = times(OTHER_FILES_PER_CLUSTER, (other) => [`apps/${index}/${other}.yaml`, OTHER_YAML]);
    writeAll(folder, Object.fromEntries(others));
    writeAll(folder, { [`clusters/${index}/cluster.yaml`]: vary(kopsFile(10, `c${index}.example.com`), index) });
  }
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", ...args], {
      cwd: folder,
    });
  git("add", ".");
  git("commit", "--quiet", "-m", "Start");
  return folder;
}

const { text, places } = prepared(kopsFile(10, "c0.example.com"), "rootVolumeSize");
const sceneIn = (folder) => ({ folder, path: join(folder, "clusters/0/cluster.yaml"), text });

printHeader(
  "Clusters",
  "first diagnostics, ms",
  "indexed, s",
  "edit to diagnostics, ms",
  "server peak, MB",
  "check, s",
  "check peak, MB",
);
const builds = [OURS[0], process.env.BENCH_OTHER_BUILD ?? []].flat();
const compared = builds.map(() => []);
for (const clusters of [1, 100, 1000]) {
  const folder = repositoryOf(clusters, unlike);
  let client;
  const first = await timed(async () => (client = await openIn(OURS, sceneIn(folder))));
  // A short scan shows no progress to wait for.
  const indexing = clusters > 1 ? (first + (await timed(() => client.indexed))) / 1000 : "-";
  const edit = await afterEdits(client, places, 201);
  const peak = client.peakMemory();
  client.stop();
  const check = await runCheck(folder);
  if (check.status !== 0) throw new Error(check.output.slice(-2000));
  printRow(String(clusters), first, indexing, edit, peak, check.seconds, check.peak);
  for (let run = 0; clusters === 1000 && builds.length > 1 && run < 3; run++) {
    for (const [index, build] of builds.entries()) compared[index].push((await runCheck(folder, { build })).seconds);
  }
  rmSync(folder, { recursive: true });
}

if (builds.length > 1) {
  printHeader("1,000 clusters", "this build", "the other");
  printRow("check, s", ...compared.map(median));
}

/** Closed files are checked in pauses, so this types slowly. Each has a fault, to tell when it has been listed. */
async function measureClosedFiles(clusters) {
  const folder = repositoryOf(clusters, (text) => `${text}unknownKey: 1\n`);
  const client = await openIn(OURS, sceneIn(folder));
  const unlisted = new Set(
    times(clusters, (index) => pathToFileURL(join(folder, `clusters/${index}/cluster.yaml`)).href),
  );
  unlisted.delete(pathToFileURL(sceneIn(folder).path).href);
  const listing = await timed(() => client.publishedUntil(({ uri }) => unlisted.delete(uri) && unlisted.size === 0));
  const edits = [];
  for (let round = 0; round < 41; round++) {
    edits.push(await afterEdits(client, places, 1));
    await pause(350);
  }
  const [seconds, edit, peak] = [listing / 1000, median(edits), client.peakMemory()].map((figure) => figure.toFixed(1));
  console.log(`\n${clusters} closed clusters listed in ${seconds} s; then an edit takes ${edit} ms; peak ${peak} MB`);
  client.stop();
  rmSync(folder, { recursive: true });
}

await measureClosedFiles(1000);

const folder = repositoryOf(1, unlike);
const client = await openIn(OURS, sceneIn(folder));
const memory = [];
for (let thousands = 0; thousands < 10; thousands++) {
  await afterEdits(client, places, 1000);
  memory.push(client.memory().toFixed(0));
}
console.log(`\nResident memory after each 1,000 of 10,000 edits, MB: ${memory.join(", ")}`);
client.stop();
rmSync(folder, { recursive: true });
