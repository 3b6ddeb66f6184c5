import { type Document, parseDocument, unreadDocument } from "../../syntax/document";
import { memoizeText } from "../../syntax/text";
import type { Manifest } from "./manifest";

export interface Part {
  document: Document;
  manifests: Manifest[];
}

/** For each piece of a file, the part of its previous version that has the same text. */
export type EarlierParts = Array<Part | undefined>;

/** A provider's components file is mostly CRDs. They are large, and are parsed elsewhere if a document needs them. */
const isCrd = (piece: string): boolean => /^(?:kind: |\{"kind":")CustomResourceDefinition\b/m.test(piece);

/** Longer documents are seldom repeated, and old versions of one that is being edited would fill the memory. */
const LONGEST_SHARED = 10_000;

const sharedParse = memoizeText(parseDocument, 500_000);

/** Variants of a cluster repeat most of their documents. Each gets an object of its own, since that is its identity. */
export function documentOf(piece: string): Document {
  if (isCrd(piece)) return unreadDocument(piece);
  return piece.length > LONGEST_SHARED ? parseDocument(piece) : { ...sharedParse(piece) };
}

export function earlierPartsOf(pieces: string[], parts: Part[]): EarlierParts {
  const moved = new Map<string, Part>();
  // Most pieces are where they were, and comparing strings is cheaper than hashing them.
  parts.forEach((part, index) => {
    if (part.document.text !== pieces[index]) moved.set(part.document.text, part);
  });
  return pieces.map((piece, index) => {
    if (parts[index]?.document.text === piece) return parts[index];
    const part = moved.get(piece);
    moved.delete(piece);
    return part;
  });
}
