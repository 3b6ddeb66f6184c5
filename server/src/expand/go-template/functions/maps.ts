import { stringify } from "../format";
import { type Call, defineFunction as define, type Functions, type TemplateFunction, withMustForms } from "../function";
import { described, fail } from "../problems";
import {
  type GoValue,
  hasUnknownKeys,
  isUnsure,
  listValue,
  type MapValue,
  mapValue,
  sortedEntries,
  stringValue,
  traceOf,
} from "../values";
import { copied, mergeInto } from "./merge";

/** Reads a key that is given as an argument, and records the argument as the place that asked. */
function read(map: MapValue, key: string, call: Call): GoValue | undefined {
  const written = call.values.find((value) => value.kind === "string" && value.isLiteral && value.text.text === key);
  return call.state.read(map, key, written?.trace?.origin ?? call.writtenAt);
}

function dict(values: GoValue[], { state }: Call): GoValue {
  const map = mapValue();
  for (let index = 0; index < values.length; index += 2) {
    const key = values[index] as GoValue;
    const value = values[index + 1] ?? stringValue("");
    if (state.survey(key)) map.entries.set(stringify(key).text, { value, keyTrace: traceOf(key) });
    else map.open = true;
  }
  return map;
}

function dig(values: GoValue[], call: Call): GoValue {
  const [fallback, root] = values.slice(-2);
  if (!fallback || !root || values.length < 3) fail("dig takes keys, a default and a map.");
  let at = root;
  for (const key of values.slice(0, -2)) {
    if (at.kind === "unknown" || isUnsure(key)) return call.unknown();
    if (key.kind !== "string") fail(`dig needs strings as keys, but is given ${described(key)}.`, key);
    if (at.kind !== "map") fail(`dig needs a map, but meets ${described(at)}.`, at);
    const next = read(at, key.text.text, call);
    if (!next) return fallback;
    at = next;
  }
  return at;
}

/** A new map with some of the entries of another. */
const selected = (map: MapValue, isKept: (key: string) => boolean): MapValue => ({
  kind: "map",
  entries: new Map([...map.entries].filter(([key]) => isKept(key))),
  trace: map.trace,
  open: map.open,
});

const merging = (overwrites: boolean): TemplateFunction =>
  define(["map", "...value"], (target, sources, call) => {
    for (const source of sources) mergeInto(target, source, overwrites, call);
    return target.type ? { ...target, type: undefined, methods: undefined } : target;
  });

export const mapFunctions = (): Functions => ({
  dict: define(["...value"], dict),
  get: define(["map", "string"], (map, key, call) => read(map, key, call) ?? stringValue("")),
  hasKey: define(["map", "string"], (map, key, call) => {
    const isFound = read(map, key, call) !== undefined;
    return isFound && (map.entries.get(key) ?? { mayBeAbsent: true }).mayBeAbsent ? call.unknown() : isFound;
  }),
  set: define(["map", "text", "value"], (map, key, value, { state }) => {
    if (map.isNil) fail("set needs a map, but is given no value.");
    if (isUnsure(key)) map.open = true;
    else state.write(map, key.text.text, { value, keyTrace: traceOf(key) });
    return map;
  }),
  unset: define(["map", "text"], (map, key, { state }) => {
    const removeAll = (): void => [...map.entries.keys()].forEach((name) => state.write(map, name, undefined));
    if (isUnsure(key)) state.explore([removeAll]);
    else state.write(map, key.text.text, undefined);
    return map;
  }),
  pluck: define(["string", "...map"], (key, maps, call) =>
    maps.some(hasUnknownKeys) ? call.unknown() : listValue(maps.flatMap((map) => read(map, key, call) ?? [])),
  ),
  pick: define(["map", "...string"], (map, keys, call) => {
    for (const key of keys) read(map, key, call);
    return selected(map, (key) => keys.includes(key));
  }),
  omit: define(["map", "...string"], (map, keys) => ({
    ...selected(map, (key) => !keys.includes(key)),
    inputs: map.inputs,
  })),
  // Go gives keys and values in a random order, so any order is one that it may give.
  keys: define(["...map"], (maps, call) => {
    for (const map of maps) call.state.usage.noteWhole(map);
    const keys = maps.flatMap(sortedEntries).map(([key, { keyTrace }]) => stringValue(key, keyTrace));
    return maps.some(hasUnknownKeys) ? call.unknown() : listValue(keys, "[]string");
  }),
  values: define(["map"], (map, call) => {
    call.state.usage.noteWhole(map);
    return hasUnknownKeys(map) ? call.unknown() : listValue(sortedEntries(map).map(([, { value }]) => value));
  }),
  dig: define(["...value"], dig),
  ...withMustForms({
    merge: merging(false),
    mergeOverwrite: merging(true),
    deepCopy: define(["value"], (value, call) =>
      value.kind === "nil" ? fail(`${call.name} is given no value.`, value) : copied(value, call),
    ),
  }),
});
