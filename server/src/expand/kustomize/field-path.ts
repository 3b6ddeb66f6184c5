import { goRegExp, isGoRegExp } from "../../base/go-regexp";
import { derivedFrom, isNull, type Traced, tracedAt, tracedList, tracedMap, tracedScalar } from "../traced";
import { childOf, spelt } from "./data";
import { refusal, type Slip, slipIn, traceOfPart } from "./stops";

const STEP = /\[[^\]]*\](?=\.|$)|(?:\\\.|[^.])+/g;
const MATCH = /^\[([^=]*)=(.*)\]$/;

interface Step {
  key: string;
  /** Where it stands in the path's text. */
  start: number;
  length: number;
}

/** A field that a path leads to. Its value is undefined if it is to be created. */
export interface Slot {
  value: Traced | undefined;
  set(value: Traced): void;
  /** The path goes on, into the YAML or JSON that this string holds. */
  isEntered?: boolean;
}

const isForList = (key: string): boolean => /^(?:\d+|\*)$/.test(key) || MATCH.test(key);

/** A path of a replacement, such as `spec.files.[path=/etc/a].content`. */
export class FieldPath {
  /** Set by a search that came to a key which nearly exists. */
  slip: Slip | undefined;
  private readonly steps: Step[];

  constructor(readonly written: Traced) {
    this.steps = Array.from(spelt(written).matchAll(STEP), ({ 0: text, index }) => ({
      key: text.includes("=") ? text : text.replace(/^\[(.*)\]$/, "$1").replaceAll("\\.", "."),
      start: index,
      length: text.length,
    }));
  }

  get depth(): number {
    return this.steps.length;
  }

  get staysInMetadata(): boolean {
    return this.steps[0]?.key === "metadata";
  }

  /** The value of a source, where `[key=value]` picks the first item with exactly that value. */
  read(root: Traced): Traced | undefined {
    let at: Traced | undefined = root;
    for (const step of this.steps) {
      const [, key, wanted] = MATCH.exec(step.key) ?? [];
      const holder: Traced = at;
      if (holder.kind !== "list") at = tracedAt(holder, [step.key]);
      else if (key === undefined)
        at = holder.items.at(step.key === "-" ? -1 : /^\d+$/.test(step.key) ? Number(step.key) : Infinity);
      else at = holder.items.find((item) => spelt(key ? childOf(item, key) : item) === wanted);
      if (!at) return this.noteSlip(holder, step);
    }
    return at;
  }

  /** The fields of a target, where the value in `[key=value]` is a regular expression for any part of the text. */
  slotsIn(holder: Traced, creates: boolean, depth = 0): Slot[] {
    if (holder.kind === "unknown") return [{ value: holder, set: () => undefined }];
    const [step, next] = [this.steps[depth], this.steps[depth + 1]];
    if (!step) return [];
    const slots = this.children(holder, step, creates);
    if (!next) return slots;
    return slots.flatMap((slot) => {
      if (slot.value?.kind === "scalar" && !isNull(slot.value)) return { ...slot, isEntered: true };
      const trace = derivedFrom(traceOfPart(this.written, step.start, step.length));
      const child = slot.value ?? (isForList(next.key) ? tracedList([], trace) : tracedMap([], trace));
      if (!slot.value) slot.set(child);
      return this.slotsIn(child, creates, depth + 1);
    });
  }

  private children(holder: Traced, step: Step, creates: boolean): Slot[] {
    const trace = traceOfPart(this.written, step.start, step.length);
    if (holder.kind === "map" && !isForList(step.key)) {
      const entry = holder.entries.get(step.key);
      if (!entry && !creates && !holder.open) return this.noteSlip(holder, step) ?? [];
      const keyTrace = entry?.keyTrace ?? trace;
      return [{ value: entry?.value, set: (value) => holder.entries.set(step.key, { value, keyTrace }) }];
    }
    if (holder.kind !== "list" || !isForList(step.key)) return [];
    const { items } = holder;
    const slotAt = (index: number): Slot => ({ value: items[index], set: (value) => items.splice(index, 1, value) });
    if (step.key === "*") return [...items.keys()].map(slotAt);
    const [, key, pattern = ""] = MATCH.exec(step.key) ?? [];
    if (key === undefined) return Number(step.key) < items.length + Number(creates) ? [slotAt(Number(step.key))] : [];
    if (!isGoRegExp(pattern)) throw refusal(trace, "this is not a regular expression");
    const { test } = goRegExp(pattern);
    const matches = (item: Traced | undefined): boolean => item !== undefined && test(spelt(item));
    const found = [...items.keys()].filter((index) => matches(key ? childOf(items[index], key) : items[index]));
    if (found.length > 0 || !creates) return found.map(slotAt);
    const value = tracedScalar(pattern, derivedFrom(trace));
    return [slotAt(items.push(key ? tracedMap([[key, { value, keyTrace: value.trace }]], value.trace) : value) - 1)];
  }

  private noteSlip(holder: Traced, { key, start }: Step): undefined {
    const others = holder.kind === "map" ? [...holder.entries.keys()].filter((other) => !other.includes(".")) : [];
    this.slip = slipIn(this.written, others, key, start);
    return undefined;
  }
}
