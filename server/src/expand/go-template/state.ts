import type { Origin } from "../traced";
import { format } from "./format";
import { giveUp, Stop } from "./problems";
import { Usage } from "./usage";
import { type GoValue, hasUnknownKeys, isUnsure, type MapEntry, type MapValue, unknownValue } from "./values";

export interface Bounds {
  /** For all the renders of one `Renderer`. A step is an action, an item handled, or some dozens of characters. */
  steps: number;
  /** Of templates that call templates. */
  depth: number;
  /** The characters in any one string or output. */
  output: number;
}

export const BOUNDS: Bounds = { steps: 3_000_000, depth: 150, output: 8_000_000 };

const CHARACTERS_PER_STEP = 64;

export interface Variable {
  name: string;
  value: GoValue;
}

interface Change {
  undo(): void;
  /** Makes what was changed unknown. `side` names the condition and the side of it that made the change. */
  blur(side: string | undefined): void;
}

const isScalar = ({ kind }: GoValue): boolean => kind !== "map" && kind !== "list" && kind !== "object";

/** What all the renders of one `Renderer` share: the work left, the keys read, and changes made under an unknown. */
export class State {
  readonly usage = new Usage();
  /** How many branches on unknowns are open. */
  doubts = 0;
  private steps = 0;
  private unknowns = 0;
  /** Defined only inside a branch on an unknown. */
  private changes: Change[] | undefined;

  constructor(readonly bounds: Bounds) {}

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > this.bounds.steps) giveUp("it takes too many steps to render.");
  }

  /** Called before a string of this length is made. */
  spendOnText(length: number): void {
    if (length > this.bounds.output) giveUp("it makes too long a text.");
    this.spend(length / CHARACTERS_PER_STEP);
  }

  /** An unknown that equals no other. */
  freshUnknown(truth?: boolean): GoValue {
    return unknownValue(`fresh ${this.unknowns++}`, undefined, truth);
  }

  /** Counts all of a value as used, and pays for a walk over it. Tells whether all of it is known. */
  survey(value: GoValue): boolean {
    this.spend(value.kind === "string" ? 1 + value.text.length / CHARACTERS_PER_STEP : 1);
    let isKnown = !isUnsure(value);
    if (value.kind === "list") {
      for (const item of value.items) isKnown = this.survey(item) && isKnown;
      return isKnown && !value.open;
    }
    if (value.kind !== "map") return isKnown;
    this.usage.noteWhole(value);
    for (const entry of value.entries.values()) isKnown = this.survey(entry.value) && isKnown;
    return isKnown && !hasUnknownKeys(value);
  }

  /** The value of a key, which is unknown if an open map lacks it. */
  read(map: MapValue, key: string, writtenAt: Origin | undefined): GoValue | undefined {
    if (map.inputs) this.usage.noteKey(map, key, writtenAt);
    const value = map.entries.get(key)?.value;
    if (value || !map.open) return value;
    return map.inputs ? unknownValue(JSON.stringify([map.inputs, key]), map.trace) : this.freshUnknown();
  }

  assign(variable: Variable, value: GoValue): void {
    const old = variable.value;
    variable.value = value;
    this.changes?.push({
      undo: () => (variable.value = old),
      blur: (side) => this.assign(variable, this.oneOf([variable.value, value], side)),
    });
  }

  /** The same choice gives the same unknown, so a name still matches its reference where a helper makes both. */
  private oneOf(values: GoValue[], side: string | undefined): GoValue {
    if (side === undefined || !values.every(isScalar)) return this.freshUnknown();
    return unknownValue(JSON.stringify([side, ...values.map((value) => [value.kind, format(value).text])]));
  }

  /** Sets or removes an entry. */
  write(map: MapValue, key: string, entry: MapEntry | undefined): void {
    const old = map.entries.get(key);
    const put = (what: MapEntry | undefined): unknown => (what ? map.entries.set(key, what) : map.entries.delete(key));
    put(entry);
    this.changes?.push({
      undo: () => put(old),
      blur: () => {
        const before = map.entries.get(key);
        if (!before && !entry) return;
        const mayBeAbsent = !before || before.mayBeAbsent || !entry || entry.mayBeAbsent;
        this.write(map, key, { value: this.freshUnknown(), keyTrace: (before ?? entry)?.keyTrace, mayBeAbsent });
      },
    });
  }

  /**
   * Runs each side of a branch on an unknown from the same state. Whatever one changes is unknown afterwards. A side
   * that fails gives undefined, since the real tool may never take it.
   */
  explore<T>(sides: Array<() => T>, condition?: GoValue): Array<T | undefined> {
    const outer = this.changes;
    const made: Array<{ index: number; changes: Change[] }> = [];
    const results = sides.map((side, index) => {
      const changes: Change[] = [];
      this.changes = changes;
      this.doubts++;
      try {
        const result = side();
        made.push({ index, changes });
        return result;
      } catch (thrown) {
        if (thrown instanceof Stop && thrown.problem.kind === "failure") return undefined;
        throw thrown;
      } finally {
        for (const change of changes.toReversed()) change.undo();
        this.changes = outer;
        this.doubts--;
      }
    });
    for (const { index, changes } of made) {
      this.spend(changes.length);
      const side = condition?.kind === "unknown" ? `${index} of ${condition.text}` : undefined;
      for (const change of changes) change.blur(side);
    }
    return results;
  }
}
