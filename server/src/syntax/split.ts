import { LIMITS } from "../base/limits";
import { nextLineStart } from "./text";

const DOCUMENT_END = /^\.\.\.(?:[ \t].*)?\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*[^\s#])/gm;
const TAG_LINE = String.raw`^[ \t]*(?:\{[{%]|%\{)`;
/** A tag that begins a branch or a definition, then nothing but tags and comments up to an object's first key. */
const BRANCH_WITH_OBJECT = new RegExp(
  String.raw`${TAG_LINE}[-~+]?\s*(?:if|else|elif|range|for|with|define|macro)\b.*\r?\n(?:(?:${TAG_LINE}.*|[ \t]*(?:#.*)?)\r?\n){0,40}(?=(?:apiVersion|kind):)`,
  "gm",
);

const hasTags = (text: string): boolean => text.includes("{{") || text.includes("%");

function cutAt(text: string, offsets: number[]): string[] {
  return [0, ...offsets].map((start, index) => text.slice(start, offsets[index]));
}

function markerLines(text: string): number[] {
  const offsets: number[] = [];
  for (
    let at = text.indexOf("\n---");
    at >= 0 && offsets.length < LIMITS.documents;
    at = text.indexOf("\n---", at + 1)
  ) {
    if (!/\S/.test(text[at + 4] ?? "")) offsets.push(at + 1);
  }
  return offsets;
}

const endMarkers = (text: string): number[] =>
  text.includes("\n...") ? Array.from(text.matchAll(DOCUMENT_END), ({ index }) => nextLineStart(text, index)) : [];

/** JSON objects need no `---` between them either: kubectl reads them as jq prints them. */
const jsonObjects = (text: string): number[] =>
  /^\s*\{\s*"/.test(text)
    ? Array.from(text.matchAll(/\}[ \t\r\n]*\n(?=\{\s*")/g), ({ 0: end, index }) => index + end.length)
    : [];

/** Objects that a template prints as alternatives, or defines for later, need no `---` between them. */
function templateBranches(text: string): number[] {
  const offsets: number[] = [];
  for (const { 0: tags, index } of hasTags(text) ? text.matchAll(BRANCH_WITH_OBJECT) : []) {
    const before = text.slice(offsets.at(-1) ?? 0, index);
    if ([/^apiVersion:/m, /^kind:/m, /^(?:metadata|spec):/m].every((key) => key.test(before)))
      offsets.push(index + tags.length);
  }
  return offsets;
}

/** Cuts a file into documents, before each `---` line. The pieces add up to the file. */
export function splitDocuments(text: string): string[] {
  const pieces = cutAt(text, markerLines(text));
  if (pieces.length > LIMITS.documents) return pieces;
  return pieces
    .flatMap((piece) => cutAt(piece, endMarkers(piece)))
    .flatMap((piece) => cutAt(piece, jsonObjects(piece)))
    .flatMap((piece) => cutAt(piece, templateBranches(piece)));
}
