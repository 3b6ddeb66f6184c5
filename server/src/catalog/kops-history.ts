import type { Range } from "../base/minors";
import type { Condition, Expectation } from "./conditions";
import { table } from "./data";
import type { FieldTable } from "./places";

/** The most severe first. Of the periods that hold, that one wins. */
export const STATUSES = [
  "gone", // kOps no longer knows the key.
  "rejected", // It fails validation.
  "unsupported", // kOps accepts a value that then does not work.
  "ignored", // kOps accepts it to no effect.
  "deprecated", // Its removal is announced.
  "superseded", // It has a newer spelling, which only the hover says.
] as const;

export type Status = (typeof STATUSES)[number];

type Plain = string | number | boolean;

/** What some kOps releases make of a field. */
export interface Period extends Range {
  status: Status;
  kubernetes?: Range;
  kind?: string;
  /** By default it holds wherever the field is set. */
  is?: Expectation;
  when?: Condition;
  /** Replaces the message that says the field is deprecated, advice included. */
  message?: string;
}

export interface FieldHistory {
  timeline: Period[];
  /** The second half of the message. By default, "Remove it." */
  advice?: string;
  /** The values with which nobody expects an effect; `true` for all. By default the empty ones. */
  harmless?: true | Plain[];
  /** By default a removal is safe only where every release in question ignores the field. */
  removal?: "safe" | "unsafe" | "never";
  /** Where the fix moves it: `./key` beside the field, or a path from the root. Safe only with `sameEffect`. */
  moveTo?: string;
  sameEffect?: boolean;
  /** The value that the fix writes. */
  use?: Plain | Record<string, Plain>;
  /** The variable of etcd-manager that takes this duration. */
  etcdVariable?: string;
  /** Its fixes are steps of a migration, so they never run in bulk. */
  byHand?: boolean;
  /** A rule of its own reports it, so this entry serves hover only. */
  reportedBy?: string;
}

export const fieldHistories = (): FieldTable<FieldHistory> => table("kops/field-history");

/** Whether a period is about the field as such, whatever its value and neighbours. */
export const isOutright = ({ is, when }: Period): boolean => is === undefined && !when;
