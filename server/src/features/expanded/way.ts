import { sole } from "../../base/nearness";
import type { Rendered } from "../../expand/rendered";
import { type Origin, originsOverlap, type Trace } from "../../expand/traced";
import type { Value } from "../../syntax/value";
import { manifestOf } from "../../workspace/index/manifest";
import type { Analysis } from "../analysis";
import { editedLinesOf, suspectsAmong } from "./edited-lines";

/** The places that a value was written at and passed through. */
export function wayOf({ expansions }: Analysis, rendered: Rendered, value: Value): Origin[] {
  const { path, document } = manifestOf(value);
  const source = path === rendered.file.path ? rendered : expansions.files.byPath.get(path);
  const file = source?.file ?? expansions.files.indexes.current.files.get(path);
  const extent = value.node?.kind === "scalar" ? value.node : value.entry;
  if (!extent || !file?.holds(document)) return [];
  const shift = file.startOf(document);
  const range = { start: extent.start + shift, end: extent.end + shift };
  if (!source) return [{ path, ...range }];
  return source.expansion.text.originsAt(range).flatMap((own) => {
    const trace = expansions.inUsersFiles(source, own);
    return trace ? [trace.origin, ...trace.via] : [];
  });
}

const scalarsUnder = (value: Value): Value[] =>
  value.node?.kind === "scalar" ? [value] : value.children.flatMap(scalarsUnder);

const placesOf = ({ origin, via }: Trace): Origin[] => [origin, ...via];

/** The edited lines that no text of an expansion comes from, such as a value that only a condition reads. */
function unprintedAmong(edited: Origin[], { expansion }: Rendered): Origin[] {
  const printed = expansion.text.segments.flatMap(({ trace }) => placesOf(trace));
  return edited.filter((line) => !printed.some((place) => originsOverlap(line, place)));
}

/**
 * Leads a finding about a change on to the edit that caused it, where its value was put together from several files: a
 * template prints the list, say, and a values file gives the item that changed.
 */
export function traceToEdit(analysis: Analysis, rendered: Rendered, changed: Value, trace: Trace): Trace {
  const edited = [...rendered.read].flatMap((path) => editedLinesOf(analysis.workspace, path));
  const isEdited = (place: Origin): boolean => edited.some((line) => originsOverlap(line, place));
  const isInOneEditedFile = edited.some((line) => placesOf(trace).every(({ path }) => path === line.path));
  if (isInOneEditedFile || isEdited(trace.origin)) return trace;
  const way = scalarsUnder(changed).flatMap((value) => wayOf(analysis, rendered, value));
  const suspects = suspectsAmong(analysis.workspace, edited);
  const onItsWay = suspects.filter((line) => placesOf(trace).some(({ path }) => path === line.path));
  const origin = way.find(isEdited) ?? sole(suspects) ?? sole(unprintedAmong(suspects, rendered)) ?? sole(onItsWay);
  return origin ? { origin, relation: "derived", via: placesOf(trace) } : trace;
}
