import type { Origin, Traced, TracedMap } from "../traced";

/** One merge patch or JSON-patch operation, as it met one object. For edits that must keep its effect. */
export interface PatchStep {
  /** The patch's file, or the place of its text if it is written inline. */
  source: { file: string } | { inline: Origin };
  /** Counts the documents of a merge patch, or the operations of a JSON patch. */
  index: number;
  isMerge: boolean;
  /** The document or the operation. */
  patch: Traced;
  before: TracedMap;
  after: TracedMap;
}
