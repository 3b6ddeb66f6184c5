import type { Call } from "../function";
import { described, fail } from "../problems";
import { type GoValue, type MapEntry, type MapValue, truthOf } from "../values";

/** Sprig's copy of all of a value. */
export function copied(value: GoValue, call: Call): GoValue {
  call.state.spend(1);
  if (value.kind === "list") return { ...value, items: value.items.map((item) => copied(item, call)) };
  if (value.kind !== "map") return value;
  const entries = new Map<string, MapEntry>();
  for (const [key, entry] of value.entries) entries.set(key, { ...entry, value: copied(entry.value, call) });
  return { ...value, entries };
}

/** What an unknown map may do to `target`. With `spared`, it is known not to have those keys to offer. */
function mergeUnknown(target: MapValue, overwrites: boolean, call: Call, spared?: MapValue): void {
  target.open = true;
  for (const [key, entry] of target.entries) {
    call.state.spend(1);
    if (spared?.entries.has(key)) continue;
    if (overwrites || !truthOf(entry.value))
      call.state.write(target, key, { ...entry, value: call.state.freshUnknown() });
    else if (entry.value.kind === "map") mergeUnknown(entry.value, overwrites, call);
  }
}

function mergeEntry(target: MapValue, key: string, entry: MapEntry, overwrites: boolean, call: Call): void {
  const { state } = call;
  const old = target.entries.get(key);
  const { value } = entry;
  const blur = (): void =>
    state.write(target, key, {
      ...entry,
      value: state.freshUnknown(),
      mayBeAbsent: entry.mayBeAbsent && (!old || old.mayBeAbsent),
    });
  if (value.kind === "nil") {
    if (overwrites) state.write(target, key, entry);
  } else if (!old) {
    if (target.open && !overwrites) blur();
    else state.write(target, key, entry);
  } else if (old.value.kind === "map" && (value.kind === "map" || (value.kind === "unknown" && !overwrites))) {
    mergeInto(old.value, value, overwrites, call);
    if (truthOf(old.value) === false) state.write(target, key, entry);
  } else if (entry.mayBeAbsent || (old.value.kind === "unknown" && value.kind === "map")) {
    if (overwrites || !truthOf(old.value) || old.value.kind === "unknown") blur();
  } else if (overwrites || truthOf(old.value) === false) state.write(target, key, entry);
  else if (truthOf(old.value) === undefined) blur();
}

/**
 * Merges maps at every depth. Without `overwrites`, only what is missing or empty is filled, and that includes `false`
 * and 0. Nothing is copied, so a later merge into the target can change the source.
 */
export function mergeInto(target: MapValue, source: GoValue, overwrites: boolean, call: Call): void {
  if (source.kind === "nil" && !source.isHeld) return;
  if (source.kind !== "map" && source.kind !== "unknown") {
    fail(`${call.name} needs a map, but is given ${described(source)}.`, source);
  }
  if (source.kind === "unknown") {
    if (source.truth !== false) mergeUnknown(target, overwrites, call);
    return;
  }
  call.state.spend(1 + source.entries.size);
  if (source.inputs) target.inputs = [...new Set([...(target.inputs ?? []), ...source.inputs])];
  target.trace ??= source.trace;
  for (const [key, entry] of source.entries) mergeEntry(target, key, entry, overwrites, call);
  if (source.open) mergeUnknown(target, overwrites, call, source);
  if (target.entries.size > 0) target.isNil = false;
}
