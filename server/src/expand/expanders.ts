import type { FileExpander, ObjectExpander } from "./expander";

export interface Expanders {
  files: FileExpander[];
  objects: ObjectExpander[];
}

export const expanders: Expanders = { files: [], objects: [] };
