import { isLong, LIMITS, LimitPassed } from "../../base/limits";
import { memoizeOn } from "../../base/memoize";
import { type Document, parseDocument, unreadDocument } from "../../syntax/document";
import { countTokens } from "../../syntax/token-count";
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

const tokensInPiece = (piece: string): number | LimitPassed => (isCrd(piece) ? 0 : countTokens(piece));

const tokensInDocument = memoizeOn(({ text }: Document) => tokensInPiece(text));

/**
 * The limit that a file passes once it is split, but before any of it is parsed. One document's limit is the file's
 * where the others would keep its error waiting, provided that the file then fails.
 */
export function limitPassedByPieces(
  text: string,
  pieces: string[],
  earlierParts: EarlierParts,
  failsOnLimits: () => boolean,
): LimitPassed | undefined {
  if (pieces.length > LIMITS.documents) return new LimitPassed("documents");
  if (pieces.length < 2 || !isLong(text.length)) return undefined;
  let [start, tokens] = [0, 0];
  for (const [index, piece] of pieces.entries()) {
    const earlier = earlierParts[index];
    const count = earlier ? tokensInDocument(earlier.document) : tokensInPiece(piece);
    const isPast = count instanceof LimitPassed;
    if (isPast && isLong(text.length - piece.length) && failsOnLimits()) {
      return new LimitPassed(count.limit, start + count.offset);
    }
    // A document that passes its own limit is not parsed, so it counts for no more than that.
    tokens += isPast ? LIMITS.documentTokens : count;
    if (tokens > LIMITS.fileTokens) return new LimitPassed("fileTokens");
    start += piece.length;
  }
  return undefined;
}
