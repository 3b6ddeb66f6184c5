import { valueAt } from "../syntax/location";
import type { Extent } from "../syntax/text";
import type { Value } from "../syntax/value";
import type { Manifest } from "../workspace/index/manifest";
import type { SourceFile } from "../workspace/index/source-file";
import type { Surroundings } from "./advisors/advisor";
import type { Analysis } from "./analysis";

/** The key or value under the cursor. */
interface Cursor {
  manifest: Manifest;
  value: Value;
  on: "key" | "value";
  /** The key, or the name under the cursor within the value. */
  word: string;
  /** Of the word, in the file. */
  extent: Extent;
}

/** The object that an offset in a file belongs to. */
export function manifestAt(file: SourceFile, offset: number): Manifest | undefined {
  const part = file.partAt(offset);
  return part?.manifests.findLast(({ root }) => part.start + (root.node?.start ?? 0) <= offset) ?? part?.manifests[0];
}

export function cursorAt(file: SourceFile, offset: number): Cursor | undefined {
  const manifest = manifestAt(file, offset);
  if (!manifest?.isOurs) return undefined;
  const base = file.startOf(manifest.document);
  const found = valueAt(manifest.root, offset - base);
  const entry = found?.value.entry;
  if (!found || !entry) return undefined;
  if (found.on === "key") {
    const extent = { start: base + entry.start, end: base + entry.keyEnd };
    return { manifest, ...found, word: String(found.value.key), extent };
  }
  const isInWord = (at: number): boolean => /[^\s,="'[\]{}]/.test(file.text[at] ?? "");
  const extent = { start: offset, end: offset };
  while (isInWord(extent.start - 1)) extent.start--;
  while (isInWord(extent.end)) extent.end++;
  return { manifest, ...found, word: file.text.slice(extent.start, extent.end), extent };
}

export const surroundingsOf = ({ workspace, checker }: Analysis, manifest: Manifest): Surroundings => ({
  manifest,
  workspace: workspace.view(),
  target: checker.targetOf(manifest),
});
