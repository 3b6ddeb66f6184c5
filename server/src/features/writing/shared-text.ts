import type { Fix } from "../../rules/engine/rule";
import type { Document } from "../../syntax/document";
import type { Edit } from "../../syntax/edits/edit";
import { entriesAlong } from "../../syntax/nodes";
import type { FileChange } from "../fixes";
import { nameOfFile, type Obstacle } from "./outputs";

/** SOPS keeps its checksum under a top-level key, and it covers the values that are not encrypted too. */
const SOPS_SIGNATURE = /\bmac["']?: *["']?ENC\[/;

const SIGNED_BY_SOPS = "SOPS signs the file, and would refuse it after a change made outside it";

const isSignedBySops = (text: string): boolean => text.includes("sops") && SOPS_SIGNATURE.test(text);

export function signedFileIn(changes: FileChange[]): Obstacle | undefined {
  const path = changes.find(({ file }) => isSignedBySops(file.text))?.file.path;
  return path
    ? { path, reason: `SOPS signs ${nameOfFile(path)}, and would refuse it after a change made outside it` }
    : undefined;
}

const isRepeated = ({ text }: Document, start: number, end: number): boolean =>
  Array.from(text.slice(start, end).matchAll(/(?<=^|[\s[{,])&([^\s,[\]{}]+)/g)).some(([, anchor]) =>
    text.includes(`*${anchor}`, start),
  );

/** Whether an edit is inside something that an alias repeats, or holds such a thing. */
function reachesAlias(edit: Edit): boolean {
  if (edit.op === "splice" || !edit.document.text.includes("&")) return false;
  return [edit.at, ...(edit.op === "move" ? [edit.to] : [])].some((path) =>
    entriesAlong(edit.document.root, path).some(({ keyEnd, headEnd, end }, depth) =>
      isRepeated(edit.document, keyEnd, depth === path.length - 1 ? end : headEnd),
    ),
  );
}

/** A script or template looks for its placeholder, so no value that holds one is written over. */
const overwritesPlaceholder = (edit: Edit): boolean => {
  const node = edit.op === "set" ? entriesAlong(edit.document.root, edit.at)[edit.at.length - 1]?.node : undefined;
  const written = edit.op === "set" ? JSON.stringify(edit.data) : "";
  return edit.document.placeholders.some(
    ({ start, end }) =>
      node !== undefined &&
      start >= node.start &&
      end <= node.end &&
      !written.includes(JSON.stringify(edit.document.text.slice(start, end)).slice(1, -1)),
  );
};

/**
 * Downgrades a fix that would affect other readers of the same text: a SOPS signature, the aliases of an anchor, or the
 * tool that fills a placeholder.
 */
export function forSharedText(fix: Fix): Fix {
  if (fix.manual) return fix;
  const withheld = (caveat: string): Fix => ({ ...fix, safe: false, manual: true, caveat });
  if (fix.edits.some(({ document }) => isSignedBySops(document.text))) return withheld(SIGNED_BY_SOPS);
  if (fix.edits.some(overwritesPlaceholder)) return withheld("it writes over a placeholder");
  const isShared = fix.safe && fix.edits.some(reachesAlias);
  return isShared ? { ...fix, safe: false, caveat: "an alias repeats this text elsewhere" } : fix;
}
