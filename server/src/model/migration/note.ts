import type { Value } from "../../syntax/value";

/** Something that the user should know about a migration. */
export interface Note {
  at: Value;
  /** `todo`: it needs their hand. `dropped`: a setting is gone. `tidied`: what is gone had no effect. */
  level: "todo" | "dropped" | "tidied";
  message: string;
}

export const todo = (at: Value, message: string): Note => ({ at, level: "todo", message });
