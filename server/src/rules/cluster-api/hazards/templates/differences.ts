import { type Difference, type Manifest, scalarDifferences } from "../../../api";
import { makesNewObject } from "../../../templates/new-object";

/** Where a part of a live object certainly differs in effect from its baseline. */
export const differencesIn = (part: string, manifest: Manifest, baseline: Manifest): Difference[] =>
  manifest.document.text === baseline.document.text || makesNewObject(manifest)
    ? []
    : scalarDifferences(part, manifest, baseline);
