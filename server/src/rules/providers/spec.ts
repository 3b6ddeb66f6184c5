import type { Manifest, Value } from "../api";

/** The spec of an object, or of what a template makes. */
export const specOf = (manifest: Manifest): Value =>
  manifest.get(manifest.kind.endsWith("Template") ? "spec.template.spec" : "spec");
