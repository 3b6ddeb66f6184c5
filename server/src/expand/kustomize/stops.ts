import { closest } from "../../base/similar";
import { didYouMean, quote } from "../../base/wording";
import type { Problem } from "../expander";
import { type Trace, type Traced, textOf } from "../traced";
import { spelt } from "./data";

/** Ends one step of a build. Without a problem, the cause is reported elsewhere. */
export class Stop extends Error {
  constructor(readonly problem?: Omit<Problem, "at"> & { at: Trace | undefined }) {
    super(problem?.message);
  }
}

/** A word that is probably a slip of another. */
export interface Slip {
  at: Trace | undefined;
  likely: string;
}

/** Where a part of a string was written. */
export function traceOfPart(text: Traced | undefined, start: number, length: number): Trace | undefined {
  if (text?.kind !== "scalar") return text?.trace;
  return textOf(text).originAt({ start, end: start + length }) ?? text.trace;
}

/** `word` is the text, or the part of it that begins at `start`. */
export function slipIn(
  text: Traced | undefined,
  candidates: Iterable<string>,
  word = spelt(text),
  start = spelt(text).lastIndexOf(word),
): Slip | undefined {
  const likely = closest(word, candidates);
  return likely === undefined ? undefined : { at: traceOfPart(text, start, word.length), likely };
}

export function problemOf(rule: string, at: Trace | undefined, message: string, slip?: Slip): Stop["problem"] {
  const fix =
    slip?.at?.relation === "verbatim"
      ? { title: `Use ${quote(slip.likely)}`, at: slip.at.origin, text: slip.likely }
      : undefined;
  return { rule, at: slip?.at ?? at, message: message + didYouMean(slip?.likely), fix };
}

/** What `kustomize build` refuses. The reason continues the sentence "… because". */
export const refusal = (at: Trace | undefined, reason: string, slip?: Slip): Stop =>
  new Stop(problemOf("expansion/failed", at, `Nothing is applied: kustomize stops because ${reason}.`, slip));

/** What kustomize can do and we cannot. */
export const gap = (at: Trace | undefined, what: string): Stop =>
  new Stop(
    problemOf(
      "expansion/not-checked",
      at,
      `${what}, so what it adds or changes is not checked. To check it, pipe the output of kustomize build to "cluster-yaml check -".`,
    ),
  );
