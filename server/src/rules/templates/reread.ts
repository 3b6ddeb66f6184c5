import { entriesAlong, Manifest, parseDocument } from "../api";

/** The same object, read from another text of its document. */
export function reread({ path, base, schema, partial, overlaid }: Manifest, text: string): Manifest | undefined {
  const document = parseDocument(text);
  const node = base.length > 0 ? entriesAlong(document.root, base)[base.length - 1]?.node : document.root;
  const reading = { schemaFor: () => schema, isPatch: () => partial, overlaidIn: () => overlaid };
  return node && new Manifest(path, document, base, node, reading);
}
