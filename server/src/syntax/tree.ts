import {
  type Alias,
  type CST,
  isAlias,
  isMap,
  isPair,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  type Scalar,
} from "yaml";
import { LIMITS, LimitPassed } from "../base/limits";
import { readQuoted } from "./lenient";
import { type CollectionNode, type Entry, isNull, type Node, type ScalarNode } from "./nodes";
import { refused, type SyntaxProblem } from "./problem";
import { fitsTag, isInfinite, readPlain } from "./scalars";
import type { Placeholder } from "./templates/placeholders";
import { countUpTo, type Extent } from "./text";

type Written = ParsedNode | null | undefined;

const STYLES: Record<string, ScalarNode["style"]> = { PLAIN: "plain", QUOTE_SINGLE: "single", QUOTE_DOUBLE: "double" };
const HEAD_TOKENS = new Set(["map-value-ind", "seq-item-ind", "anchor", "tag"]);

function headEndOf(tokens: CST.SourceToken[] | undefined, otherwise: number): number {
  const last = tokens?.findLast(({ type }) => HEAD_TOKENS.has(type));
  return last ? last.offset + last.source.length : otherwise;
}

/** Turns the YAML library's tree into ours: aliases and merges resolved, scalars read as the real decoders do. */
export class TreeBuilder {
  readonly problems: SyntaxProblem[] = [];
  /** The characters that all the aliases so far stand for. */
  aliasedText = 0;
  /** Each anchor's node, with its length and levels once its own aliases are expanded. */
  private readonly anchors = new Map<string, { node: Node; length: number; levels: number }>();
  private depth = 0;
  private deepest = 0;
  private readonly placeholderStarts: number[];

  constructor(
    private readonly yaml: string,
    private readonly placeholders: Placeholder[],
    private readonly branchAt: (offset: number) => number,
  ) {
    this.placeholderStarts = placeholders.map(({ start }) => start);
  }

  /** `at` is where the parent's entry starts, and `emptyAt` where a value would stand if none is written. */
  build(written: Written, at: number, emptyAt = at): Node {
    if (isAlias(written)) return this.alias(written);
    const { aliasedText, deepest, depth } = this;
    this.deepest = this.depth++;
    let node: Node;
    if (isMap(written)) node = this.map(written.items, written.range, written.flow === true, at);
    else if (isSeq(written)) node = this.list(written, at);
    else node = this.scalar(written, emptyAt);
    if (written?.anchor) {
      const length = node.end - node.start + this.aliasedText - aliasedText;
      this.anchors.set(written.anchor, { node, length, levels: this.deepest - depth });
    }
    this.depth = depth;
    this.deepest = Math.max(this.deepest, deepest);
    return node;
  }

  private alias({ source, range }: Alias.Parsed): Node {
    const anchor = this.anchors.get(source);
    if (!anchor) return this.unresolved(source, range);
    this.aliasedText += anchor.length;
    this.deepest = Math.max(this.deepest, this.depth + anchor.levels);
    if (this.aliasedText > LIMITS.aliasedText) throw new LimitPassed("aliasedText", range[0]);
    if (this.deepest > LIMITS.nesting) throw new LimitPassed("nesting", range[0]);
    return anchor.node;
  }

  private isTemplated(start: number, end: number): boolean {
    if (this.placeholders.length === 0) return false;
    const last = this.placeholders[countUpTo(this.placeholderStarts, end - 1) - 1];
    return last !== undefined && last.end > start;
  }

  private unresolved(name: string, [start, end]: readonly number[] & [number, number, number]): Node {
    const message = `No anchor "${name}" comes before this alias in its document.`;
    this.problems.push({ start, end, code: "BAD_ALIAS", message });
    return { kind: "scalar", start, end, value: null, style: "plain", templated: true };
  }

  private scalar(written: Scalar.Parsed | null | undefined, emptyAt: number): ScalarNode {
    if (!written || written.range[0] === written.range[1]) {
      return { kind: "scalar", start: emptyAt, end: emptyAt, value: null, style: "plain", templated: false };
    }
    const [start, rangeEnd] = written.range;
    const style = STYLES[written.type ?? "PLAIN"] ?? "block";
    const end = style === "block" ? start + this.yaml.slice(start, rangeEnd).trimEnd().length : rangeEnd;
    const isTyped = style === "plain" && written.tag !== "tag:yaml.org,2002:str";
    // The lines of a quoted string may have been joined to get it past the parser.
    const isRespaced = (style === "single" || style === "double") && this.yaml.slice(start, end).includes("\n");
    const value = isTyped
      ? readPlain(written.source)
      : isRespaced
        ? readQuoted(this.yaml.slice(start, end))
        : written.source;
    const node: ScalarNode = { kind: "scalar", start, end, value, style, templated: this.isTemplated(start, end) };
    if (!node.templated && written.tag && !fitsTag(written.tag, written.source))
      this.problems.push(refused(node, "a value that is not of its tag's type", "Change the value or the tag"));
    else if (isTyped && isInfinite(written.source))
      this.problems.push(refused(node, ".inf and .nan, which JSON cannot hold", "Write a number, or use quotes"));
    return node;
  }

  private checkKey(key: Node, at: Extent): void {
    // A template's `{{ x }}` parses as a mapping used as a key, and is not reported.
    if (key.kind === "scalar" ? isNull(key) : !this.yaml.startsWith("{{", key.start - 1))
      this.problems.push(
        refused(at, "a key that is empty, null, a list or a mapping", "Write a name, in quotes if need be"),
      );
  }

  private checkMerge(entry: Entry): void {
    const { node, borrowed, start, end } = entry;
    const sources = node.kind === "list" && !borrowed ? node.entries.map((item) => item.node) : [node];
    if (sources.some((source) => source.kind === "list" || (source.kind === "scalar" && !source.templated)))
      this.problems.push(refused({ start, end }, "a << that is given no mapping", "Give it an alias such as *name"));
  }

  private entry(key: Entry["key"], head: Extent, headEnd: number, value: Written, parentAt: number): Entry {
    const node = this.build(value, head.start, headEnd);
    return {
      key,
      start: head.start,
      keyEnd: head.end,
      headEnd,
      end: isAlias(value) ? value.range[1] : node.end,
      node,
      conditional: this.branchAt(head.start) !== this.branchAt(parentAt),
      templatedKey: typeof key === "string" && this.isTemplated(head.start, head.end),
      borrowed: isAlias(value) ? "alias" : undefined,
    };
  }

  private list(written: Extract<ParsedNode, { items: ParsedNode[] }>, at: number): CollectionNode {
    const flow = written.flow === true;
    const heads = (written.srcToken?.type === "block-seq" ? written.srcToken.items : [])
      .map(({ start }) => start)
      .filter((tokens) => tokens.some(({ type }) => type === "seq-item-ind"));
    const entries = written.items.map((item, index) => {
      const dash = heads[index]?.find(({ type }) => type === "seq-item-ind")?.offset;
      const start = dash ?? item.range?.[0] ?? written.range[0];
      const head = { start, end: dash === undefined ? start : start + 1 };
      return this.entry(index, head, headEndOf(heads[index], start), isPair(item) ? null : item, at);
    });
    const end = flow ? written.range[1] : (entries.at(-1)?.end ?? written.range[0]);
    return { kind: "list", start: written.range[0], end, flow, entries, open: false };
  }

  private map(pairs: Array<Pair<Written, Written>>, range: readonly number[], flow: boolean, at: number): Node {
    const [start = at, flowEnd = at] = range;
    const node: CollectionNode = { kind: "map", start, end: flowEnd, flow, entries: [], open: false };
    const byKey = new Map<Entry["key"], Entry>();
    const replaced = new Set<Entry>();
    const add = (entry: Entry): void => {
      const earlier = byKey.get(entry.key);
      byKey.set(entry.key, entry);
      node.open ||= entry.templatedKey;
      if (earlier && !earlier.conditional && !entry.conditional && !entry.templatedKey) {
        replaced.add(earlier);
        if (earlier.borrowed !== "merge") (node.shadowed ??= []).push(earlier);
      }
      node.entries.push(entry);
    };
    for (const { key, value, srcToken } of pairs) {
      const name = this.build(key, at, start);
      const head = key ? { start: key.range[0], end: key.range[1] } : name;
      const text = name.kind === "scalar" ? String(name.value) : "";
      const entry = this.entry(text, head, headEndOf(srcToken?.sep, head.end), value, at);
      if (!flow) node.end = entry.end;
      this.checkKey(name, head);
      if (text === "<<" && isScalar(key) && key.type === "PLAIN") {
        this.checkMerge(entry);
        mergedEntries(entry, node).forEach(add);
      } else add(entry);
    }
    if (replaced.size > 0) node.entries = node.entries.filter((entry) => !replaced.has(entry));
    return node;
  }
}

/** The real decoders apply `<<` where it stands, so it overrides the keys before it. Of several maps the first wins. */
function mergedEntries({ node: source, conditional }: Entry, into: CollectionNode): Entry[] {
  const maps = source.kind === "list" ? source.entries.map(({ node }) => node).reverse() : [source];
  into.open ||= maps.some((map) => map.kind !== "map" || map.open);
  return maps
    .flatMap((map) => (map.kind === "map" ? map.entries : []))
    .map((entry) => ({ ...entry, borrowed: "merge", conditional: conditional || entry.conditional }));
}
