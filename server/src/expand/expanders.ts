import { addonValuesExpander } from "./addon-values";
import type { FileExpander, ObjectExpander } from "./expander";
import { topologyExpander } from "./topology";

export interface Expanders {
  files: FileExpander[];
  objects: ObjectExpander[];
}

export const expanders: Expanders = { files: [], objects: [topologyExpander, addonValuesExpander] };
