import type { Extent } from "../../text";

export interface Name extends Extent {
  name: string;
}

export interface Literal extends Extent {
  kind: "literal";
  /** An integer is a bigint. */
  value: string | bigint | number | boolean | null;
}

export interface FunctionName extends Name {
  kind: "function";
}

/** Such as `.a.b`, `$x.a` or `(f).a`. The range of each field leaves out its dot. */
export interface Chain extends Extent {
  kind: "chain";
  base: Operand;
  fields: Name[];
}

export interface Command extends Extent {
  operands: [Operand, ...Operand[]];
}

export interface Pipeline extends Extent {
  kind: "pipeline";
  variables: string[];
  /** Its variables are set with `=` rather than declared with `:=`. */
  assigns: boolean;
  commands: Command[];
}

export type Operand =
  Literal | FunctionName | Chain | Pipeline | (Extent & { kind: "dot" }) | (Name & { kind: "variable" });

/** Its range is that of the opening tag. An `else if` is a branch of its own in `otherwise`. */
export interface Branch extends Extent {
  kind: "if" | "with" | "range";
  pipeline: Pipeline;
  body: Statement[];
  otherwise: Statement[];
}

export type Statement =
  | Branch
  /** Without the spaces that `{{-` and `-}}` remove. */
  | (Extent & { kind: "text" })
  | (Extent & { kind: "action"; pipeline: Pipeline })
  | (Name & { kind: "template"; pipeline: Pipeline | undefined })
  | (Extent & { kind: "break" | "continue" });

export interface Definition extends Name {
  body: Statement[];
}

export interface TemplateProblem extends Extent {
  /** Completes "This is not a Go template: ". */
  message: string;
  /** The faulty text, given only where searching the source for it finds the right occurrence. */
  part?: string;
}

/** Offsets count from the start of `source`. */
export interface GoTemplate {
  source: string;
  body: Statement[];
  /** What `define` and `block` name. */
  definitions: Definition[];
  /** Every use of a function. Which ones exist depends on the tool. */
  calls: FunctionName[];
  /** In the order in which Go would meet them. The tree holds what could be read around them. */
  problems: TemplateProblem[];
}

export const isBlank = (source: string, body: Statement[]): boolean =>
  body.every(({ kind, start, end }) => kind === "text" && source.slice(start, end).trim() === "");
