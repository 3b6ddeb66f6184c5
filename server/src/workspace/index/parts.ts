import { type Document, parseDocument, unreadDocument } from "../../syntax/document";
import type { Manifest } from "./manifest";

export interface Part {
  document: Document;
  manifests: Manifest[];
}

/** For each piece of a file, the part of its previous version that has the same text. */
export type EarlierParts = Array<Part | undefined>;

/** A provider's components file is mostly CRDs. They are large, and are parsed elsewhere if a document needs them. */
const isCrd = (piece: string): boolean => /^(?:kind: |\{"kind":")CustomResourceDefinition\b/m.test(piece);

export const documentOf = (piece: string): Document => (isCrd(piece) ? unreadDocument(piece) : parseDocument(piece));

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
