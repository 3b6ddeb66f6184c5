import type { Extent, Splice } from "./text";

export interface SyntaxProblem extends Extent {
  code: string;
  message: string;
  mend?: Splice & { title: string };
}

/** The code of a problem whose message is our own, quotes nothing, and is fit to show as it is. */
export const EXPLAINED = "EXPLAINED";

export function explained({ start, end }: Extent, message: string, mend?: SyntaxProblem["mend"]): SyntaxProblem {
  return { start, end, code: EXPLAINED, message, mend };
}

/** For valid YAML that Go's reader does not take. */
export const refused = (at: Extent, what: string, advice: string, mend?: SyntaxProblem["mend"]): SyntaxProblem =>
  explained(at, `The YAML reader of kOps and kubectl refuses ${what}. ${advice}.`, mend);
