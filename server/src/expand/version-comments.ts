import type { Expansion } from "./expander";

const VERSION_COMMENT = /(?<=^|\s)#\s*cluster-yaml:\s*[\w-]+=.*/gm;

const texts = new WeakMap<Expansion, string>();

/**
 * An expansion's text, and after it the comments such as `# cluster-yaml: kops=1.33` from the files that it was made
 * from, since most tools drop comments.
 */
export function withVersionComments(
  expansion: Expansion,
  textOf: (path: string) => string | undefined,
  read: Iterable<string>,
): string {
  let text = texts.get(expansion);
  if (text === undefined) {
    const sources = [...read].map((path) => textOf(path) ?? "").filter((source) => source.includes("cluster-yaml:"));
    const comments = sources.flatMap((source) => source.match(VERSION_COMMENT) ?? []);
    text = expansion.text.text + (comments.length > 0 ? `\n---\n${comments.join("\n")}\n` : "");
    texts.set(expansion, text);
  }
  return text;
}
