import { entriesAlong, Manifest, memoizeText, parseDocument } from "../api";

/** A template and the overlays that are made from it ask for the same texts. */
const parse = memoizeText(parseDocument);

/** The same object, read from another text of its document. */
export function reread({ path, base, schema, partial, overlaid }: Manifest, text: string): Manifest | undefined {
  const document = { ...parse(text) };
  const node = base.length > 0 ? entriesAlong(document.root, base)[base.length - 1]?.node : document.root;
  const reading = { schemaFor: () => schema, isPatch: () => partial, overlaidIn: () => overlaid };
  return node && new Manifest(path, document, base, node, reading);
}
