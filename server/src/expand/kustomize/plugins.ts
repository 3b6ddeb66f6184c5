import type { Traced } from "../traced";
import { field, isSet, itemsIn, textIn } from "./data";
import { specsIn } from "./field-specs";
import { generate } from "./generators";
import type { Layer } from "./layer";
import { applyPatch, barePatch, patchIn } from "./patches";
import { applyReplacements } from "./replacements";
import { gap } from "./stops";
import { addAffix, addPairs, setImage, setNamespace, setReplicas } from "./transformers";

/** Runs an object that `generators` or `transformers` names. Only kustomize's own can be followed. */
export function runPlugin(layer: Layer, config: Traced, entry: Traced): void {
  const specs = specsIn(config, "fieldSpecs");
  const kind = textIn(config, "apiVersion") === "builtin" ? textIn(config, "kind") : "";
  switch (kind) {
    case "ConfigMapGenerator":
    case "SecretGenerator":
      generate(layer, kind === "SecretGenerator" ? "Secret" : "ConfigMap", config);
      break;
    case "PatchTransformer":
    case "PatchJson6902Transformer":
      applyPatch(layer, patchIn(config));
      break;
    case "PatchStrategicMergeTransformer":
      for (const path of itemsIn(config, "paths")) applyPatch(layer, barePatch(path));
      if (field(config, "patches")) applyPatch(layer, { entry: config, text: field(config, "patches") });
      break;
    case "NamespaceTransformer":
      setNamespace(layer, field(field(config, "metadata"), "namespace"), specs, isSet(config, "unsetOnly"));
      break;
    case "PrefixTransformer":
    case "SuffixTransformer":
    case "PrefixSuffixTransformer":
      addAffix(layer, "prefixes", field(config, "prefix"), specs);
      addAffix(layer, "suffixes", field(config, "suffix"), specs);
      break;
    case "LabelTransformer":
    case "AnnotationsTransformer":
      addPairs(layer, field(config, kind === "LabelTransformer" ? "labels" : "annotations"), specs);
      break;
    case "ReplicaCountTransformer":
      setReplicas(layer, field(config, "replica"), specs);
      break;
    case "ImageTagTransformer":
      setImage(layer, field(config, "imageTag"), specs);
      break;
    case "ReplacementTransformer":
      for (const replacement of itemsIn(config, "replacements")) applyReplacements(layer, replacement);
      break;
    default:
      throw gap(entry.trace, "This plugin is not run");
  }
}
