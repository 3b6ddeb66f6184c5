import { parseTemplate } from "../../syntax/templates/go/parse";
import { readsIn } from "../../syntax/templates/go/reads";
import type { Extent } from "../../syntax/text";

/** Where the source of a Go template reads top-level names: `.name`, `$.name` and `index . "name"`. */
export function namesInTemplate(source: string): Extent[] {
  // In a YAML string with double quotes, the template's own quotes carry a backslash. A space keeps the offsets.
  return readsIn(parseTemplate(source.replaceAll('\\"', ' "')))
    .filter(({ isFromTop }) => isFromTop)
    .map(({ keys: [{ name, start, end }] }) => ({ start, end: name.endsWith(" ") ? end - 1 : end }));
}
