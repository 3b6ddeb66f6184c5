import type { Choice } from "../advisors/advisor";

export interface Suggestion extends Pick<Choice, "detail" | "documentation" | "deprecated"> {
  label: string;
  kind: "key" | "value" | "snippet";
  /** In LSP's snippet syntax. Later lines are indented relative to the word that it replaces. */
  snippet: string;
}
