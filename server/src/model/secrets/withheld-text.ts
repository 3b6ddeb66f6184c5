import { unreadDocument } from "../../syntax/document";
import type { Extent } from "../../syntax/text";
import { overlap } from "../../syntax/text";
import type { Part } from "../../workspace/index/parts";
import type { SourceFile } from "../../workspace/index/source-file";
import { credentialsIn, isKeyPublic, type Judged, judge, judgeChild, standingOf } from "./policy";

/** The public keys and scalars in a stretch of a document. */
function* publicIn(judged: Judged, within: Extent): Generator<Extent> {
  const { node, children } = judged.value;
  if (!node) return;
  if (node.kind === "scalar") {
    if (standingOf(judged) === "public") yield node;
    return;
  }
  for (const { start, keyEnd } of node.shadowed ?? []) yield { start, end: keyEnd };
  for (const value of children) {
    const { entry } = value;
    if (!entry || entry.borrowed === "merge" || !overlap(entry, within)) continue;
    const child = judgeChild(judged, value);
    if (isKeyPublic(child)) yield { start: entry.start, end: entry.keyEnd };
    if (!entry.borrowed) yield* publicIn(child, within);
  }
}

/**
 * The stretches of a document's text, within some of it, that no output may hold. That is all but public keys and
 * values and the punctuation between them, so comments, broken lines and text that was not parsed are withheld.
 */
export function withheldInPart({ document, manifests }: Part, within: Extent): Extent[] {
  const { start } = within;
  const text = document.text.slice(start, within.end);
  const isPublic = new Uint8Array(text.length);
  const mark = (flag: number, extent: Extent, shift: number): unknown =>
    isPublic.fill(flag, Math.max(extent.start + shift, 0), Math.max(extent.end + shift, 0));
  for (const { root } of manifests) {
    for (const extent of publicIn(judge(root), within)) {
      if (!overlap(extent, within)) continue;
      mark(1, extent, -start);
      const own = document.text.slice(extent.start, extent.end);
      for (const credential of credentialsIn(own)) mark(0, credential, extent.start - start);
    }
  }
  for (const problem of document.problems) mark(0, problem, -start);
  const withheld: Extent[] = [];
  let last: Extent | undefined;
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if (isPublic[at] || character === "\n") last = undefined;
    else if (/[\s:,[\]{}-]/.test(character)) continue;
    else if (last) last.end = start + at + 1;
    else withheld.push((last = { start: start + at, end: start + at + 1 }));
  }
  return withheld;
}

/** As `withheldInPart`, with offsets in a whole file. */
export function withheldIn(file: SourceFile, { start, end }: Extent): Extent[] {
  const parts = file.parts.length > 0 ? file.parts : [{ document: unreadDocument(file.text), manifests: [] }];
  return parts.flatMap((part) => {
    const offset = file.startOf(part.document);
    const within = { start: Math.max(start - offset, 0), end: Math.min(end - offset, part.document.text.length) };
    if (within.start >= within.end) return [];
    return withheldInPart(part, within).map((found) => ({ start: found.start + offset, end: found.end + offset }));
  });
}
