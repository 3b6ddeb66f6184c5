import { addonValuesExpander } from "./addon-values";
import type { FileExpander, ObjectExpander } from "./expander";
import { helmExpander } from "./helm";
import { kustomize } from "./kustomize";
import { topologyExpander } from "./topology";

export interface Expanders {
  files: FileExpander[];
  objects: ObjectExpander[];
}

export const expanders: Expanders = {
  files: [helmExpander, kustomize],
  objects: [topologyExpander, addonValuesExpander],
};
