import { type Origin, placeholderFor, TextBuilder, type Traced, TracedText, tracedUnknown } from "../traced";

/**
 * Defaults in which an empty string or a null is unknown, since it is there for the chart's user to fill. The identity
 * is the path, so that an edit elsewhere in the file changes no unknown.
 */
export function withUnknownBlanks<T extends Traced>(data: T, identity: string): T | Traced {
  if (data.kind === "scalar")
    return data.value === "" || data.value === null ? tracedUnknown(identity, data.trace) : data;
  if (data.kind === "unknown") return data;
  if (data.kind === "list") {
    return { ...data, items: data.items.map((item, index) => withUnknownBlanks(item, `${identity}[${index}]`)) };
  }
  const entries = Array.from(data.entries, ([key, entry]) => {
    return [key, { ...entry, value: withUnknownBlanks(entry.value, `${identity}.${key}`) }] as const;
  });
  return { ...data, entries: new Map(entries) };
}

/** Values to which anything may be added: every mapping is open, and every empty list. */
export function opened<T extends Traced>(data: T): T {
  if (data.kind === "list") return { ...data, items: data.items.map(opened), open: data.items.length === 0 };
  if (data.kind !== "map") return data;
  const entries = Array.from(data.entries, ([key, entry]) => [key, { ...entry, value: opened(entry.value) }] as const);
  return { ...data, entries: new Map(entries), open: true };
}

/**
 * Output in which an empty list or mapping from the defaults is unknown. While the templates run it stays empty, since
 * an unknown would hide all that is merged or joined with it.
 */
export function withUnknownEmpties(output: TracedText, isDefault: (origin: Origin) => boolean): TracedText {
  const builder = new TextBuilder();
  let from = 0;
  for (const { start, end, trace } of output.segments) {
    if (end - start !== 2 || !/^(?:\[\]|\{\})$/.test(output.text.slice(start, end)) || !isDefault(trace.origin))
      continue;
    builder
      .add(output.slice(from, start))
      .add(TracedText.of(placeholderFor("empty"), { ...trace, relation: "derived" }));
    from = end;
  }
  return from === 0 ? output : builder.add(output.slice(from)).build();
}
