import type { Value } from "../../syntax/value";

/** Something that the user should know about a migration. */
export interface Note {
  at: Value;
  /**
   * `todo`: it needs their hand. `dropped`: a setting is gone. `tidied`: what is gone had no effect. `carried`: a patch
   * or a chart's value has changed along with the object.
   */
  level: "todo" | "dropped" | "tidied" | "carried";
  message: string;
}

export const todo = (at: Value, message: string): Note => ({ at, level: "todo", message });
