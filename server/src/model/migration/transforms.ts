import { parseDuration } from "../../base/durations";
import { type Data, Verbatim } from "../../syntax/data";
import { type Edit, rewrite, set, toList } from "../../syntax/edits/edit";
import type { Value } from "../../syntax/value";
import type { FieldMove } from "./moves";

/** How a value itself changes, before it moves. */
interface Transformed {
  edits: Edit[];
  /** The new value, where it is also written elsewhere. */
  data?: Data;
  /** What a template must give here from now on. */
  mustGive?: string;
}

export const ITEMS = "a list of name and value items";

const MOST_SECONDS = 2 ** 31 - 1;
const SECONDS_BY_PLACEHOLDER = /^(\$\{[^{}]*\}|\{\{[^{}]*\}\})s$/;

function toSeconds(value: Value, target: Value): Transformed | undefined {
  if (value.number !== undefined) return { edits: [], data: value.number };
  if (value.isUnknown) {
    const source = value.text ?? "";
    const count = SECONDS_BY_PLACEHOLDER.exec(source)?.[1];
    const data = new Verbatim(count ?? source);
    return { edits: [set(target, data)], data, mustGive: count ? undefined : "a number of seconds" };
  }
  const seconds = parseDuration(value.string);
  if (seconds === undefined) return undefined;
  const data = Math.min(Math.trunc(seconds), MOST_SECONDS);
  return { edits: [set(target, data)], data };
}

function toNamesAndValues(value: Value, target: Value): Transformed {
  const { node, children } = value;
  if (node?.kind !== "map") return { edits: [] };
  const isMerged = node.entries.some(({ borrowed }) => borrowed === "merge");
  const hasHole = node.open && node.entries.every(({ templatedKey }) => !templatedKey);
  if (!isMerged || !value.isCertain) return { edits: [toList(target)], mustGive: hasHole ? ITEMS : undefined };
  // A list cannot be merged, so the merged entries are written out.
  const items = children.map(({ key, data }) => ({ name: key, value: data }));
  return {
    edits: [
      set(
        target,
        items.sort((a, b) => (a.name < b.name ? -1 : 1)),
      ),
    ],
  };
}

function toGroup(value: Value, target: Value): Transformed | undefined {
  const [, group, version] = /^([^/]+)\/(.+)$/.exec(value.text ?? "") ?? [];
  if (group) return { edits: [value.isUnknown ? rewrite(target, `/${version}`, "") : set(target, group)] };
  if (value.isUnknown) return { edits: [], mustGive: "the API group without a version" };
  return value.string?.includes(".") ? { edits: [] } : undefined;
}

/** `target` is where the value stands by the time the edits run. Undefined if it has no v1beta2 form. */
export function transformed({ transform }: FieldMove, value: Value, target: Value): Transformed | undefined {
  if (value.isAbsent) return { edits: [] };
  if (transform === "duration-to-seconds") return toSeconds(value, target);
  if (transform === "map-to-name-value-list") return toNamesAndValues(value, target);
  return transform === "version-to-group" ? toGroup(value, target) : { edits: [] };
}
