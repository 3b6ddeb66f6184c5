import { asValue, TextBuilder, TracedText } from "../../traced";
import { format } from "../format";
import { type GoValue, type MapValue, sortedEntries, traceOf } from "../values";

const quoted = (text: string): string => JSON.stringify(text).replaceAll("\x7f", "\\u007f");
const keyOf = (key: string): string => (/^[\w-]+$/.test(key) ? key : quoted(key));

const isTables = (value: GoValue): boolean =>
  value.kind === "list" && value.items.length > 0 && value.items.every(({ kind }) => kind === "map");
const isSection = (value: GoValue): boolean => value.kind === "map" || isTables(value);

/** Plain values come before tables, and nulls are left out. */
function membersOf(map: MapValue): Array<[string, GoValue]> {
  const members = sortedEntries(map).flatMap(
    ([key, { value }]): Array<[string, GoValue]> => (value.kind === "nil" ? [] : [[key, value]]),
  );
  return [...members.filter(([, value]) => !isSection(value)), ...members.filter(([, value]) => isSection(value))];
}

function inline(value: GoValue): string {
  if (value.kind === "list") return `[${value.items.map(inline).join(", ")}]`;
  if (value.kind === "map") {
    const members = membersOf(value).map(([key, member]) => `${keyOf(key)} = ${inline(member)}`);
    return `{${members.join(", ")}}`;
  }
  const { text } = format(value);
  if (value.kind === "float") return /[.e]/.test(text) ? text : `${text}.0`;
  return value.kind === "int" || value.kind === "bool" ? text : quoted(text);
}

export function hasNullItem(value: GoValue): boolean {
  if (value.kind === "list") return value.items.some((item) => item.kind === "nil" || hasNullItem(item));
  return value.kind === "map" && [...value.entries.values()].some((entry) => hasNullItem(entry.value));
}

/** In the layout of Helm's TOML library, which no JavaScript one has: it indents nested tables. */
export function printToml(root: MapValue): TracedText {
  const output = new TextBuilder();
  const gap = (): unknown => output.add(output.length > 0 ? "\n" : "");
  const table = (map: MapValue, path: string[]): void => {
    const margin = "  ".repeat(path.length);
    for (const [key, value] of membersOf(map)) {
      const inner = [...path, keyOf(key)];
      if (value.kind === "map") {
        if (path.length === 0) gap();
        output.add(`${margin}[${inner.join(".")}]\n`);
        table(value, inner);
      } else if (value.kind === "list" && isTables(value)) {
        for (const item of value.items) {
          gap();
          output.add(`${margin}[[${inner.join(".")}]]\n`);
          table(item as MapValue, inner);
        }
      } else {
        output
          .add(`${margin}${keyOf(key)} = `)
          .add(TracedText.of(inline(value), asValue(traceOf(value))))
          .add("\n");
      }
    }
  };
  table(root, []);
  return output.build();
}
