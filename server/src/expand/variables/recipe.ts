/** A template, and where the values of its variables are. */
export type Recipe = { template: string } & (
  | { tool: "defaults" }
  | { tool: "ansible"; files: string[] }
  /** `call` counts the calls in the file that name this template. */
  | { tool: "terraform"; file: string; call: number }
);
