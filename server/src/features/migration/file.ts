import { atLeast } from "../../base/minors";
import { Migrator } from "../../model/migration/migrate";
import { isCoreKindAt } from "../../model/migration/moves";
import { type Note, todo } from "../../model/migration/note";
import { concealer } from "../../model/secrets/messages";
import { walkSchema } from "../../rules/schema/walk";
import type { Document } from "../../syntax/document";
import { spanOf } from "../../syntax/location";
import { samePath } from "../../syntax/path";
import type { Value } from "../../syntax/value";
import { type Manifest, manifestsIn } from "../../workspace/index/manifest";
import type { Part } from "../../workspace/index/parts";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import { extentIn, rangeIn } from "../ranges";
import { isChartTemplate } from "./untaken-branches";

export interface LocatedNote extends Omit<Note, "at"> {
  /** Counted from 0, in the text before the migration. */
  line: number;
}

export interface MigratedPart {
  document: Document;
  notes: LocatedNote[];
}

const FIRST_WITH_V1BETA2 = "1.11";

export const lineOf = (file: SourceFile, value: Value): number =>
  rangeIn(file, extentIn(file, spanOf(value, { on: "key" }))).start.line;

export function obstacleTo({ checker }: Analysis, manifest: Manifest): string | undefined {
  if (manifest.schema?.project.id !== "cluster-api") return undefined;
  if (manifest.schema.until) return `${manifest.title} is older than v1beta1, so it is not migrated.`;
  if (!isCoreKindAt(manifest, "v1beta1")) return undefined;
  if (manifest.document.problems.length > 0) return `${manifest.title} is not migrated until its YAML is valid.`;
  const { release } = checker.targetOf(manifest);
  return atLeast(release, FIRST_WITH_V1BETA2)
    ? undefined
    : `${manifest.title} is not migrated: Cluster API ${release} has no v1beta2.`;
}

function schemaProblems({ root, schema }: Manifest): Map<string, string> {
  const problems = new Map<string, string>();
  const release = schema?.project.releases.at(-1);
  if (!schema || !release) return problems;
  walkSchema(root, schema.shape, release, (problem) => {
    const { fullName } = problem.at;
    const what = problem.kind === "missing" ? "requires" : "refuses";
    const message = `v1beta2 ${what} ${fullName}. ${"message" in problem ? problem.message : ""}`.trim();
    problems.set(fullName, concealer({ values: [problem.at] })(message));
  });
  return problems;
}

/** What v1beta2 refuses in an object that was valid as v1beta1. */
function newRefusals(original: Manifest, migrated: Manifest): Note[] {
  if (!isCoreKindAt(original, "v1beta1") || schemaProblems(original).size > 0) return [];
  return [...schemaProblems(migrated).values()].map((message) => todo(original.get("apiVersion"), message));
}

function migratePart(analysis: Analysis, migrator: Migrator, file: SourceFile, part: Part): MigratedPart {
  let { document } = part;
  const notes = part.manifests.flatMap((original) => {
    const obstacle = obstacleTo(analysis, original);
    if (obstacle) return [todo(original.get("apiVersion"), obstacle)];
    // The items of a List share one document, which the earlier ones may have changed.
    const inDocument = document === part.document ? [] : manifestsIn(file.path, document, file.reading);
    const migration = migrator.migrate(inDocument.find(({ base }) => samePath(base, original.base)) ?? original);
    ({ document } = migration.manifest);
    const own = migration.notes.map((note) => ({ ...note, at: original.root.child(...note.at.path) }));
    return [...own, ...newRefusals(original, migration.manifest)];
  });
  const located = notes.map(({ at, ...note }) => ({
    ...note,
    message: concealer({ values: [at] })(note.message),
    line: lineOf(file, at),
  }));
  return { document, notes: located.sort((a, b) => a.line - b.line) };
}

export function migrateParts(analysis: Analysis, file: SourceFile): MigratedPart[] {
  const migrator = new Migrator(analysis.workspace.view(), file.reading, {
    isInChart: isChartTemplate(analysis.workspace, file.path),
  });
  return file.parts.map((part) => migratePart(analysis, migrator, file, part));
}
