import type { Context, Value } from "../../../api";
import { formatFault, keyFault } from "../../../constraints/value-checks";

const MOST_ANNOTATION_BYTES = 256 * 1024;

export function checkLabels(labels: Value[], report: Context["report"]): void {
  for (const at of labels) {
    const wrongKey = keyFault(at, "label-key");
    const fault = wrongKey ?? formatFault(at, "label-value");
    if (fault) report({ at, on: wrongKey && "key", ...fault });
  }
}

/** Checks the labels and annotations of a `metadata` block. */
export function checkMetadata(metadata: Value, report: Context["report"]): void {
  if (!metadata.isSet) return;
  checkLabels(metadata.each("labels.*"), report);
  const annotations = metadata.each("annotations.*");
  for (const at of annotations) {
    const fault = keyFault(at, "annotation-key");
    if (fault) report({ at, on: "key", ...fault });
  }
  const bytes = annotations.reduce((sum, { key, string = "" }) => sum + Buffer.byteLength(`${key}${string}`), 0);
  if (bytes > MOST_ANNOTATION_BYTES) {
    report({ at: metadata.child("annotations"), message: "The annotations may hold 256 KiB in all." });
  }
}
