import { Command } from "commander";
import { counted } from "../base/wording";
import { migrateFile } from "../features/migration";
import { loadInputs, STANDARD_INPUT, startRun } from "./inputs";
import { displayPath, EXIT, printable } from "./terminal";
import { save } from "./writing";

/** Several files become one stream of documents. */
function asStream(texts: string[]): string {
  const separated = (text: string, index: number): string => {
    const gap = texts[index - 1]?.endsWith("\n") === false ? "\n" : "";
    return index === 0 ? text : `${gap}${/^---\s/.test(text) ? "" : "---\n"}${text.replace(/^\uFEFF/, "")}`;
  };
  return texts.map(separated).join("");
}

async function migrate(inputs: string[], { write }: { write?: boolean }): Promise<void> {
  const run = startRun();
  const { analysis } = run;
  const paths = await loadInputs(analysis, inputs);
  const results = paths
    .flatMap((path) => analysis.workspace.file(path) ?? [])
    .map((file) => ({ file, path: file.path, ...migrateFile(analysis, file) }));
  for (const { path, notes } of results) {
    for (const { line, level, message } of notes) {
      process.stderr.write(`${printable(`${displayPath(path)}:${line + 1}: ${level}: ${message}`)}\n`);
    }
  }
  process.stdout.write(
    asStream(results.filter(({ path }) => !write || path === STANDARD_INPUT).map(({ text }) => text)),
  );
  if (write) {
    const saved = save(
      analysis,
      results.filter(({ file, text }) => text !== file.text),
    );
    process.stderr.write(`Migrated ${counted(saved, "file")}.\n`);
  }
  process.exitCode = run.exitCode(EXIT.clean);
}

export const migrateCommand = (): Command =>
  new Command("migrate")
    .description("move Cluster API's core and kubeadm objects from v1beta1 to v1beta2")
    .argument("[path...]", "files or folders, or - for standard input (default: the current folder)")
    .option("--write", "change the files instead of printing the result")
    .action(migrate);
