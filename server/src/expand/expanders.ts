import { addonValuesExpander } from "./addon-values";
import type { FileExpander, ObjectExpander } from "./expander";
import { helmExpander } from "./helm";
import { kustomize } from "./kustomize";
import { toolboxExpander } from "./toolbox";
import { topologyExpander } from "./topology";
import { variablesExpander } from "./variables";
import { withFluxVariables } from "./variables/flux";

export interface Expanders {
  files: FileExpander[];
  objects: ObjectExpander[];
}

export const overlayExpander = withFluxVariables(kustomize);

export const expanders: Expanders = {
  files: [helmExpander, overlayExpander, toolboxExpander, variablesExpander],
  objects: [topologyExpander, addonValuesExpander],
};
