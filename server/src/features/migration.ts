import { atLeast } from "../catalog/minors";
import type { Document } from "../manifest/document";
import { spanOf } from "../manifest/location";
import { samePath } from "../manifest/path";
import { lineBreakOf, lineStart } from "../manifest/text";
import type { Value } from "../manifest/value";
import { leftoversIn } from "../rules/cluster-api/versions/migration/leftovers";
import { Migrator } from "../rules/cluster-api/versions/migration/migrate";
import { isCoreKindAt } from "../rules/cluster-api/versions/migration/moves";
import { type Note, todo } from "../rules/cluster-api/versions/migration/note";
import { type Manifest, manifestsIn } from "../workspace/manifest";
import type { Part } from "../workspace/parts";
import type { SourceFile } from "../workspace/source-file";
import type { Analysis } from "./analysis";
import type { CodeAction } from "./code-actions";
import { extentIn, type Range, rangeIn } from "./ranges";

interface LocatedNote extends Omit<Note, "at"> {
  /** Counted from 0, in the text before the migration. */
  line: number;
}

interface MigratedPart {
  document: Document;
  notes: LocatedNote[];
}

const FIRST_WITH_V1BETA2 = "1.11";

const lineOf = (file: SourceFile, value: Value): number =>
  rangeIn(file, extentIn(file, spanOf(value, { on: "key" }))).start.line;

function obstacleTo({ checker }: Analysis, manifest: Manifest): string | undefined {
  if (manifest.schema?.project.id !== "cluster-api") return undefined;
  if (manifest.schema.until) return `${manifest.title} is older than v1beta1, so it is not migrated.`;
  if (!isCoreKindAt(manifest, "v1beta1")) return undefined;
  if (manifest.document.problems.length > 0) return `${manifest.title} is not migrated until its YAML is valid.`;
  const { release } = checker.targetOf(manifest);
  return atLeast(release, FIRST_WITH_V1BETA2)
    ? undefined
    : `${manifest.title} is not migrated: Cluster API ${release} has no v1beta2.`;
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
    return migration.notes.map((note) => ({ ...note, at: original.root.child(...note.at.path) }));
  });
  const located = notes.map(({ at, ...note }) => ({ ...note, line: lineOf(file, at) }));
  return { document, notes: located.sort((a, b) => a.line - b.line) };
}

function migrateParts(analysis: Analysis, file: SourceFile): MigratedPart[] {
  const migrator = new Migrator(analysis.workspace.view(), file.reading);
  return file.parts.map((part) => migratePart(analysis, migrator, file, part));
}

/** A file with its core and kubeadm objects at v1beta2. The workspace is left as it was. */
export function migrateFile(analysis: Analysis, file: SourceFile): { text: string; notes: LocatedNote[] } {
  const parts = migrateParts(analysis, file);
  const text = parts.length > 0 ? parts.map(({ document }) => document.text).join("") : file.text;
  return { text, notes: parts.flatMap(({ notes }) => notes) };
}

/** An edit has no other way to tell the user, so what they must know goes into comments above the object. */
function withNotesAsComments({ document: { text, root }, notes }: MigratedPart): string {
  const comments = notes
    .filter(({ level }) => level !== "tidied")
    .map(
      ({ level, message }) =>
        `# ${level === "todo" ? "TODO" : "NOTE"}: ${message.replaceAll(/\s/g, " ")}${lineBreakOf(text)}`,
    )
    .filter((comment) => !text.includes(comment));
  const at = lineStart(text, root?.start ?? 0);
  return text.slice(0, at) + comments.join("") + text.slice(at);
}

/** The values on whose lines a migration is offered unasked. */
function invitations(manifest: Manifest): Value[] {
  const apiVersion = manifest.get("apiVersion");
  if (isCoreKindAt(manifest, "v1beta1")) return [apiVersion];
  const leftovers = isCoreKindAt(manifest, "v1beta2") ? leftoversIn(manifest.root, manifest.kind) : [];
  return leftovers.length > 0 ? [apiVersion, ...leftovers.map(({ at }) => at)] : [];
}

/** Editors ask at every cursor move, so the work is done only where it is asked for or invited. */
export function migrationActions(
  analysis: Analysis,
  file: SourceFile,
  { start, end }: Range,
  isAskedFor: boolean,
): CodeAction[] {
  const here = file.partAt(file.lines.offsetAt(start));
  const isInRange = (line: number): boolean => start.line <= line && line <= end.line;
  const invitedBy = ({ manifests }: Part): Value[] =>
    manifests.filter((own) => !obstacleTo(analysis, own)).flatMap(invitations);
  if (!here || !(isAskedFor || invitedBy(here).some((value) => isInRange(lineOf(file, value))))) return [];
  const migrated = migrateParts(analysis, file);
  const textWith = (isChosen: (part: Part) => boolean): string =>
    file.parts
      .map((part, index) => {
        const result = migrated[index];
        return result && isChosen(part) && (result.document !== part.document || invitedBy(part).length > 0)
          ? withNotesAsComments(result)
          : part.document.text;
      })
      .join("");
  const [one, all] = [textWith(({ document }) => document === here.document), textWith(() => true)];
  const action = (scope: string, text: string): CodeAction => ({
    title: `Migrate this ${scope} to v1beta2`,
    kind: "refactor.rewrite",
    changes: [{ file, text }],
  });
  return [...(one === file.text ? [] : [action("document", one)]), ...(all === one ? [] : [action("file", all)])];
}
