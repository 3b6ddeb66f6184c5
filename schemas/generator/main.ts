import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { generateProject } from "./project";
import { downloadReader, folderReader, type Sources } from "./sources";
import { printed } from "./store";

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      crds: { type: "string" },
      sources: { type: "string", default: join(__dirname, "../sources.json") },
      out: { type: "string", default: join(__dirname, "../generated") },
    },
  });
  const sources = JSON.parse(await readFile(values.sources, "utf8")) as Sources;
  const read = values.crds ? folderReader(values.crds) : downloadReader(sources.downloadUrl);

  // Nothing is written until everything is read, so a failed download leaves the old files whole.
  const generated = [];
  for (const [id, source] of Object.entries(sources.projects)) {
    console.log(`${id}: ${Object.keys(source.releases).join(" ")}`);
    generated.push(await generateProject(id, source, read));
  }
  await mkdir(values.out, { recursive: true });
  for (const { summary, stored } of generated) {
    await writeFile(join(values.out, `${summary.id}.json`), `${printed(stored, 3)}\n`);
  }
  const index = generated.map(({ summary }) => summary);
  await writeFile(join(values.out, "index.json"), `${printed(index, 3)}\n`);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
