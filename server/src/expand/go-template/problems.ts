import type { Path } from "../../syntax/path";
import type { Origin } from "../traced";
import { type GoValue, traceOf } from "./values";

/** Why a template gives no output. */
export interface RenderProblem {
  /** A `failure` stops the real tool too. A `gap` is something that we cannot do, or a bound of ours. */
  kind: "failure" | "gap";
  /** A clause in lower case with its full stop. It names keys and functions, and quotes no value. */
  message: string;
  /** In the template. */
  origin: Origin | undefined;
  /** The calls of `include`, `template` and `tpl` that led there, innermost first. */
  via: Origin[];
  /** Where the value at fault was written. */
  valueOrigin?: Origin;
  /** The key of the input whose absence is the cause. */
  missingKey?: Path;
  /** It calls a template that is not defined. */
  lacksTemplate?: boolean;
  /** The template stops on purpose, with `fail` or `required`. */
  isDeliberate?: boolean;
  /** The template's own message, if it is a constant and so holds no value. */
  statedReason?: string;
}

/** Thrown to end a render. It is no `Error`, since a stack trace is slow to take and of no use. */
export class Stop {
  constructor(readonly problem: RenderProblem) {}
}

export function fail(message: string, culprit?: GoValue, details?: Partial<RenderProblem>): never {
  const valueOrigin = culprit && traceOf(culprit)?.origin;
  const missingKey = culprit?.kind === "nil" ? culprit.missingKey : undefined;
  throw new Stop({ kind: "failure", message, origin: undefined, via: [], valueOrigin, missingKey, ...details });
}

export function giveUp(message: string): never {
  throw new Stop({ kind: "gap", message, origin: undefined, via: [] });
}

const KINDS: Record<GoValue["kind"], string> = {
  nil: "no value",
  bool: "a boolean",
  int: "an integer",
  float: "a floating-point number",
  string: "a string",
  list: "a list",
  map: "a map",
  object: "an object",
  unknown: "an unknown value",
};

/** What sort of value it is, for a message. */
export const described = (value: GoValue): string => (value.type === "int64" ? "a 64-bit integer" : KINDS[value.kind]);
