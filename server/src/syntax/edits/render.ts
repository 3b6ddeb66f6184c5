import { stringify } from "yaml";
import { type Data, Verbatim } from "../data";
import type { Document } from "../document";
import type { Node, ScalarNode } from "../nodes";
import { readPlain } from "../scalars";
import { columnAt } from "../text";

/** How a document indents, so that new lines look like the old. */
export interface Layout {
  step: number;
  indentsLists: boolean;
}

function firstIndent(text: string, node: Node | undefined, kind: "map" | "list"): number | undefined {
  if (!node || node.kind === "scalar" || node.flow) return undefined;
  for (const { key, start, node: child, borrowed } of node.entries) {
    if (borrowed) continue;
    const isExample = typeof key === "string" && child.kind === kind && !child.flow;
    const indent = isExample ? columnAt(text, child.start) - columnAt(text, start) : firstIndent(text, child, kind);
    if (indent !== undefined) return indent;
  }
  return undefined;
}

export function layoutOf({ text, root }: Document): Layout {
  return { step: Math.max(firstIndent(text, root, "map") ?? 2, 1), indentsLists: !!firstIndent(text, root, "list") };
}

export const indented = (text: string, width: number): string => text.replaceAll(/^(?=.)/gm, " ".repeat(width));

/** Stringifies with a stand-in for each piece of text that must be written just so. */
function withStandIns(data: Data, write: (plain: unknown) => string, inFlow = false): string {
  const sources: string[] = [];
  const standIn = (source: string): string => `verbatim_${sources.push(source) - 1}_stand_in`;
  const plain = JSON.stringify(data, (_key, value: unknown) => {
    if (value instanceof Verbatim) return standIn(value.source);
    // Inside brackets, Go refuses a leading colon and any question mark.
    const needsQuotes = typeof value === "string" && (readPlain(value) !== value || (inFlow && /^:|\?/.test(value)));
    return needsQuotes ? standIn(JSON.stringify(value)) : value;
  });
  const text = write(JSON.parse(plain)).replace(/\n$/, "");
  return text.replaceAll(/"?verbatim_(\d+)_stand_in"?/g, (match, index) => sources[Number(index)] ?? match);
}

export function blockText(data: Data, { step, indentsLists }: Layout): string {
  const options = { version: "1.1", lineWidth: 0, indent: step, indentSeq: indentsLists } as const;
  return withStandIns(data, (plain) => stringify(plain, options));
}

/** On one line, and fit to stand inside brackets. */
export function flowText(data: Data, asJson = false): string {
  if (!asJson && typeof data === "string" && /^[a-z][\w-]*$/i.test(data) && readPlain(data) === data) return data;
  const options = { version: "1.1", lineWidth: 0, collectionStyle: "flow", doubleQuotedAsJSON: true } as const;
  return withStandIns(
    [data],
    (plain) => {
      const yaml = stringify(plain, { ...options, flowCollectionPadding: false }).trimEnd();
      return asJson || yaml.includes("\n") ? JSON.stringify(plain) : yaml;
    },
    true,
  ).slice(1, -1);
}

/** Whether the data goes on its key's line: a one-line scalar, `{}` or `[]`. */
export function isInline(data: Data): boolean {
  if (typeof data === "string") return !data.includes("\n");
  return data === null || typeof data !== "object" || data instanceof Verbatim || Object.keys(data).length === 0;
}

export function quoted(text: string, style: ScalarNode["style"]): string | undefined {
  if (style === "single") return `'${text.replaceAll("'", "''")}'`;
  return style === "double" ? JSON.stringify(text) : undefined;
}
