import { leftoversIn } from "../../model/migration/leftovers";
import { isCoreKindAt } from "../../model/migration/moves";
import type { Document } from "../../syntax/document";
import { isJsonText } from "../../syntax/json";
import { lineBreakOf, lineStart } from "../../syntax/text";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import type { Part } from "../../workspace/index/parts";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import type { CodeAction } from "../code-actions";
import type { Range } from "../ranges";
import { Trial } from "../writing/trial";
import { lineOf, type MigratedPart, migrateParts, obstacleTo } from "./file";
import { migrateFiles } from "./plan";

/** An edit has no other way to tell the user, so what they must know goes into comments above the object. */
function withNotesAsComments({ document: { text, root }, notes }: MigratedPart): string {
  if (isJsonText(text)) return text;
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
  const textOf = (result: MigratedPart, part: Part): string =>
    result.document.text !== part.document.text || invitedBy(part).length > 0
      ? withNotesAsComments(result)
      : part.document.text;
  const changing = file.parts
    .filter((part, index) => textOf(migrated[index] as MigratedPart, part) !== part.document.text)
    .map(({ document }) => document);
  const action = (scope: string, chosen: Document[]): CodeAction => {
    const trial = new Trial(analysis);
    const [outcome] = migrateFiles(trial, [file.path], {
      textOf: (result, part) => (chosen.includes(part.document) ? textOf(result, part) : part.document.text),
    });
    const title = `Migrate this ${scope} to v1beta2`;
    return { title, kind: "refactor.rewrite", changes: trial.changes, declined: outcome?.obstacle?.reason };
  };
  return [
    ...(changing.includes(here.document) ? [action("document", [here.document])] : []),
    ...(changing.some((document) => document !== here.document) ? [action("file", changing)] : []),
  ];
}
