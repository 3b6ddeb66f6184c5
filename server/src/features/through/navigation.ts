import type { KeyUse } from "../../expand/go-template";
import type { Origin } from "../../expand/traced";
import { valueAt } from "../../syntax/location";
import { lineAt } from "../../syntax/text";
import type { SourceFile } from "../../workspace/index/source-file";
import type { Analysis } from "../analysis";
import { manifestAt } from "../cursor";
import { type Location, rangeIn } from "../ranges";
import { type Landing, landingsIn, someMadeFrom, touches } from "./landings";
import { mayPassOn } from "./passes-on";

/** Where the key is written that a template reads at an offset. In `.Values.a.b` that is the name under the cursor. */
function keysReadAt(uses: KeyUse[], { path, text }: SourceFile, offset: number): Origin[] | undefined {
  const here = uses.filter(({ places }) => [...places].some((place) => touches(place, path, offset)));
  if (here.length === 0) return undefined;
  const word = `${/\w*$/.exec(text.slice(Math.max(0, offset - 100), offset))?.[0]}${/^\w*/.exec(text.slice(offset))?.[0]}`;
  const named = here.filter((use) => use.path.at(-1) === word);
  const depth = Math.max(...here.map((use) => use.path.length));
  const meant = named.length > 0 ? named : here.filter((use) => use.path.length === depth);
  return meant.flatMap(({ keyOrigin }) => keyOrigin ?? []);
}

/** What a placeholder at an offset printed, for tools that keep no record of the keys that they read. */
const printedAt = (landings: Landing[], { path }: SourceFile, offset: number): Origin[] =>
  landings.flatMap(({ trace: { origin, via } }) =>
    via[0] && touches(via[0], path, offset) && origin.path !== path ? origin : [],
  );

/** The places in templates that read the key at an offset, or else print it or its value. */
function readersAt(uses: KeyUse[], landings: Landing[], file: SourceFile, offset: number): Origin[] {
  const reads = uses.flatMap(({ keyOrigin, places }) =>
    keyOrigin && touches(keyOrigin, file.path, offset) ? [...places] : [],
  );
  if (reads.length > 0) return reads;
  const manifest = manifestAt(file.asYaml, offset);
  const base = manifest ? file.asYaml.startOf(manifest.document) : 0;
  const node = manifest && valueAt(manifest.root, offset - base)?.value.node;
  const offsets = node?.kind === "scalar" ? [offset, base + node.start] : [offset];
  return landings.flatMap(({ trace: { origin, via, relation } }) => {
    // Literal text of a named template also passes through the tags that include it, but those do not read it as a
    // value.
    const isValue = relation !== "verbatim" || !file.text.includes("{{");
    return isValue && offsets.some((at) => touches(origin, file.path, at)) ? via.slice(0, 1) : [];
  });
}

/** From a template's read of a value to where that is written, and from a value to the templates that read it. */
export function* followingValue(analysis: Analysis, file: SourceFile, offset: number): Generator<void, Location[]> {
  const isNearPlaceholder = /[${]\{|\bvariable:/.test(lineAt(file.text, offset));
  if (!isNearPlaceholder && !mayPassOn(analysis, file, offset)) return [];
  const places = new Map<string, Origin>();
  for (const rendered of yield* someMadeFrom(analysis, file.path)) {
    const [uses, landings] = [rendered.expansion.keyUses ?? [], landingsIn(analysis, rendered)];
    const found = keysReadAt(uses, file, offset) ?? [
      ...printedAt(landings, file, offset),
      ...readersAt(uses, landings, file, offset),
    ];
    for (const place of found) places.set(`${place.path} ${place.start}`, place);
    yield;
  }
  return [...places.values()].flatMap((place) => {
    const target = analysis.workspace.anyFile(place.path);
    return target ? { path: place.path, range: rangeIn(target, place) } : [];
  });
}
