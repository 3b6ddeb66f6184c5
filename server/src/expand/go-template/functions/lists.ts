import { type Call, defineFunction as define, type Functions, withMustForms } from "../function";
import { described, fail, giveUp } from "../problems";
import { areEqual, type GoValue, isUnsure, type ListValue, listValue, NULL, stringValue, truthOf } from "../values";
import { toInteger } from "./numbers";
import { stringsOf } from "./strings";

const NIL_LIST: ListValue = { kind: "list", items: [], isNil: true };

/** Undefined if that depends on an unknown. */
function includes(items: GoValue[], wanted: GoValue, { state }: Call): boolean | undefined {
  const isKnown = state.survey(wanted);
  let result: boolean | undefined = false;
  for (const item of items) {
    if (!state.survey(item) || !isKnown) result = undefined;
    else if (areEqual(item, wanted)) return true;
  }
  return result;
}

/** The items to keep. The list is open if that is unknown for some. */
function filtered(items: GoValue[], isDropped: (item: GoValue, kept: GoValue[]) => boolean | undefined): ListValue {
  const list = listValue([]);
  for (const item of items) {
    const dropped = isDropped(item, list.items);
    if (dropped === undefined) list.open = true;
    else if (!dropped) list.items.push(item);
  }
  return list;
}

function slice(list: ListValue, positions: GoValue[]): GoValue {
  const { items, type } = list;
  if (items.length === 0) return NULL;
  const [start = 0, end = items.length] = positions.map((position) => Number(toInteger(position)));
  if (start < 0 || end < start || end > items.length) fail("slice is given positions that are out of range.", list);
  return listValue(items.slice(start, end), type);
}

function chunks(size: number, { items }: ListValue): GoValue {
  if (size < 1) giveUp("chunk is given a size below 1.");
  const chunk = (_: unknown, index: number): GoValue => listValue(items.slice(index * size, (index + 1) * size));
  return listValue(Array.from({ length: Math.ceil(items.length / size) }, chunk), "[][]interface {}");
}

export function listFunctions(): Functions {
  const list = define(["...value"], (items) => listValue(items));
  const append = define(["list", "value"], ({ items }, item) => listValue([...items, item]));
  return {
    list,
    tuple: list,
    concat: define(["...list"], (lists) => {
      const items = lists.flatMap((each) => each.items);
      return items.length > 0 ? listValue(items) : NIL_LIST;
    }),
    sortAlpha: define(["known"], (value, call) => {
      const strings = stringsOf(value.kind === "nil" ? stringValue("<nil>") : value, call);
      strings.sort(({ text: a }, { text: b }) => (a.text < b.text ? -1 : Number(a.text > b.text)));
      // Go sorts a list of strings where it is.
      if (value.kind === "list" && value.type === "[]string") value.items = strings;
      return listValue(strings, "[]string");
    }),
    ...withMustForms({
      append,
      push: append,
      prepend: define(["list", "value"], ({ items }, item) => listValue([item, ...items])),
      first: define(["list"], ({ items }) => items[0] ?? NULL),
      last: define(["list"], ({ items }) => items.at(-1) ?? NULL),
      rest: define(["list"], ({ items }) => (items.length > 0 ? listValue(items.slice(1)) : NIL_LIST)),
      initial: define(["list"], ({ items }) => (items.length > 0 ? listValue(items.slice(0, -1)) : NIL_LIST)),
      reverse: define(["list"], ({ items }) => listValue(items.toReversed())),
      compact: define(["list"], ({ items }) =>
        filtered(items, (item) => (truthOf(item) === undefined ? undefined : !truthOf(item))),
      ),
      uniq: define(["list"], ({ items }, call) => filtered(items, (item, kept) => includes(kept, item, call))),
      without: define(["list", "...value"], ({ items }, unwanted, call) =>
        filtered(items, (item) => includes(unwanted, item, call)),
      ),
      has: define(["value", "value"], (wanted, holder, call) => {
        if (holder.kind === "nil") return false;
        if (isUnsure(holder)) return call.unknown();
        if (holder.kind !== "list") fail(`${call.name} needs a list, but is given ${described(holder)}.`, holder);
        const isFound = includes(holder.items, wanted, call);
        return isFound || (isFound === undefined || holder.open ? call.unknown() : false);
      }),
      slice: define(["list", "...known"], slice),
      chunk: define(["int", "list"], chunks),
    }),
  };
}
