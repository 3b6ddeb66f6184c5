import { parse } from "yaml";
import type { Node, Scalar, ScalarNode } from "./nodes";
import { memoizeText } from "./text";

/** Source text that an edit writes as it is, so that a placeholder is not quoted. */
export class Verbatim {
  constructor(readonly source: string) {}
}

export type Data = Scalar | Verbatim | Data[] | { [key: string]: Data | undefined };

/** Remembered, since many rules ask for the text of one long script. */
const readString = memoizeText((source): string | undefined => {
  try {
    return String(parse(`- ${source}\n`, { schema: "failsafe", logLevel: "error" })[0]);
  } catch {
    return undefined;
  }
});

/** A scalar's text without quotes, placeholders included. For a number or boolean, as it was typed. */
export function textOf(documentText: string, node: ScalarNode): string {
  if (!node.templated && typeof node.value === "string") return node.value;
  const source = documentText.slice(node.start, node.end);
  if (node.style === "plain") return source;
  if (/^(?:"[^"\\\n]*"|'[^'\n]*')$/.test(source)) return source.slice(1, -1);
  // A template's own quotes or unindented tags make the raw text something other than YAML.
  return readString(source) ?? (node.style === "block" ? source.slice(source.indexOf("\n") + 1) : source.slice(1, -1));
}

export function dataOf(documentText: string, node: Node): Data {
  if (node.kind === "scalar") {
    if (!node.templated) return node.value;
    return node.style === "block" ? textOf(documentText, node) : new Verbatim(documentText.slice(node.start, node.end));
  }
  if (node.kind === "list") return node.entries.map((entry) => dataOf(documentText, entry.node));
  return Object.fromEntries(node.entries.map((entry) => [entry.key, dataOf(documentText, entry.node)]));
}

/** Whether nothing in or under a node is left to a template. */
export function isCertain(node: Node): boolean {
  if (node.kind === "scalar") return !node.templated;
  return !node.open && node.entries.every((entry) => !entry.conditional && isCertain(entry.node));
}
