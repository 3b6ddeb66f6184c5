import { LIMITS, LimitPassed } from "../base/limits";

/** A level of leeway leaves a document at the very limit to the parser. */
const MOST_LEVELS = LIMITS.nesting + 1;

/** An anchor whose value has not ended yet. */
interface OpenAnchor {
  name: string;
  at: number;
  /** Where its value starts, once that is seen. */
  start?: number;
  depth: number;
  deepest: number;
  aliasedBefore: number;
}

/**
 * Follows nesting and aliases over a document's tokens, without a tree, and throws `LimitPassed` as the parser would.
 * In doubt it counts too little: the parser has the last word.
 */
export class NestingMeter {
  /** The characters that all the aliases so far stand for. */
  aliasedText = 0;
  brackets = 0;
  /** Only then do `value` and `keyMayStart` matter. A call for each token would double the time to count. */
  isInAnchor = false;
  /** Of the open block maps and lists, in half columns. A list may stand at its key's column, so it counts one more. */
  private readonly places = new Int32Array(MOST_LEVELS + 2).fill(-1);
  private blocks = 0;
  private readonly open: OpenAnchor[] = [];
  private readonly anchors = new Map<string, { length: number; levels: number }>();
  private valueEnd = 0;
  /** A key is read as a value until its colon is seen, and is no part of the values before it. */
  private valueEndBeforeKey = 0;

  private get depth(): number {
    return this.blocks + this.brackets;
  }

  keyMayStart(): void {
    this.valueEndBeforeKey = this.valueEnd;
  }

  /** A key or a dash outside brackets. It starts at `head`. */
  blockEntry(head: number, column: number, isItem: boolean): void {
    const { places, open } = this;
    const place = column * 2 + Number(isItem);
    while ((places[this.blocks] as number) > place) this.blocks--;
    const isFirst = places[this.blocks] !== place;
    if (this.isInAnchor) {
      // An anchor just before a key belongs to the key.
      while ((open.at(-1)?.at ?? -1) >= head) this.anchors.delete((open.pop() as OpenAnchor).name);
      this.endAnchorsFrom(this.blocks + Number(isFirst), this.valueEndBeforeKey);
    }
    if (!isFirst) return;
    places[++this.blocks] = place;
    this.reach(this.blocks, head);
  }

  /** An opening bracket (1), a closing one (-1), or a comma or colon between them (0). */
  flowSign(at: number, deeper: number): void {
    if (deeper <= 0 && this.isInAnchor) this.endAnchorsFrom(this.depth, this.valueEnd);
    this.brackets = Math.max(0, this.brackets + deeper);
    if (deeper > 0) this.reach(this.depth, at);
  }

  value(start: number, end: number): void {
    const anchor = this.open.at(-1);
    if (anchor) anchor.start ??= start;
    this.valueEnd = end;
  }

  anchor(name: string, at: number): void {
    const { depth } = this;
    this.open.push({ name, at, depth, deepest: depth, aliasedBefore: this.aliasedText });
    this.isInAnchor = true;
  }

  alias(name: string, at: number): void {
    const { length, levels } = this.anchors.get(name) ?? { length: 0, levels: 0 };
    this.aliasedText += length;
    if (this.aliasedText > LIMITS.aliasedText) throw new LimitPassed("aliasedText", at);
    this.reach(this.depth + levels, at);
  }

  private reach(depth: number, at: number): void {
    if (depth > MOST_LEVELS) throw new LimitPassed("nesting", at);
    const anchor = this.isInAnchor && this.open.at(-1);
    if (anchor) anchor.deepest = Math.max(anchor.deepest, depth);
  }

  private endAnchorsFrom(depth: number, end: number): void {
    while ((this.open.at(-1)?.depth ?? -1) >= depth) {
      const { name, start = end, deepest, aliasedBefore, depth: own } = this.open.pop() as OpenAnchor;
      const length = Math.max(0, end - start) + this.aliasedText - aliasedBefore;
      this.anchors.set(name, { length, levels: deepest - own });
      this.reach(deepest, start);
    }
    this.isInAnchor = this.open.length > 0;
  }
}
