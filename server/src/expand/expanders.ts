import { addonValuesExpander } from "./addon-values";
import type { FileExpander, ObjectExpander } from "./expander";
import { kustomize } from "./kustomize";
import { topologyExpander } from "./topology";

export interface Expanders {
  files: FileExpander[];
  objects: ObjectExpander[];
}

export const expanders: Expanders = { files: [kustomize], objects: [topologyExpander, addonValuesExpander] };
