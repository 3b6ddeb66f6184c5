import { basename } from "node:path";
import {
  derivedFrom,
  fromPlain,
  isKnown,
  type Traced,
  type TracedMap,
  TracedText,
  textOf,
  toPlain,
  tracedMap,
  tracedScalar,
  tracedString,
  tracedUnknown,
} from "../traced";
import { childOf, computed, field, isSet, itemsIn, put, spelt, textIn } from "./data";
import type { Layer } from "./layer";
import { idOf, keyOf, Resource } from "./resource";
import { gap, refusal, Stop } from "./stops";

const LINE = 70;
const HASH_LETTERS: Record<string, string> = { 0: "g", 1: "h", 3: "k", a: "m", e: "t" };

type Pair = [key: string, value: TracedText];

/** Such files often hold secrets and are kept out of the repository, so a missing one is no error. */
function inputOf({ build, folder }: Layer, entry: Traced, name = spelt(entry)): TracedText {
  try {
    const { path, text } = build.load(folder, entry, name);
    return TracedText.ofFile(path, text);
  } catch (error) {
    throw error instanceof Stop && !error.problem?.fix ? gap(entry.trace, "This file is not at hand") : error;
  }
}

function envPairs(file: TracedText): Pair[] {
  return Array.from(
    file.text.matchAll(/^[ \t]*([^#=\s][^=\r\n]*)=?(.*)/gm),
    ({ 0: line, 1: key = "", 2: value = "", index }) => [
      key,
      file.slice(index + line.length - value.length, index + line.length),
    ],
  );
}

function literalPair(literal: Traced): Pair {
  const text = spelt(literal);
  const at = text.indexOf("=");
  if (at < 1 || literal.kind !== "scalar") throw refusal(literal.trace, "a literal must be written as key=value");
  const margin = Number(/^(["']).*\1$/s.test(text.slice(at + 1)));
  return [text.slice(0, at), textOf(literal).slice(at + 1 + margin, text.length - margin)];
}

function filePair(layer: Layer, entry: Traced): Pair {
  const [key = "", name] = spelt(entry).split("=");
  return [name === undefined ? basename(key) : key, inputOf(layer, entry, name ?? key)];
}

function base64Of(text: string): string {
  const encoded = Buffer.from(text).toString("base64");
  return encoded.length < LINE ? encoded : encoded.replaceAll(new RegExp(`.{1,${LINE}}`, "g"), "$&\n");
}

function dataOf(layer: Layer, kind: string, generator: Traced): TracedMap {
  const env = field(generator, "env");
  const readers = [
    ...[...itemsIn(generator, "envs"), ...(env ? [env] : [])].map((entry) => () => envPairs(inputOf(layer, entry))),
    ...itemsIn(generator, "literals").map((entry) => () => [literalPair(entry)]),
    ...itemsIn(generator, "files").map((entry) => () => [filePair(layer, entry)]),
  ];
  const data = tracedMap([], generator.trace);
  for (const read of readers) {
    const pairs = layer.build.attempt(read);
    if (!pairs) data.open = true;
    for (const [key, value] of pairs ?? []) {
      put(data, key, kind === "Secret" ? computed(base64Of(value.text), generator) : tracedString(value));
    }
  }
  return data;
}

/** The entries of the second, over those of the first. */
function overlay(under: Traced | undefined, over: Traced | undefined): TracedMap {
  const maps = [under, over].filter((map) => map?.kind === "map");
  const result = tracedMap(maps.flatMap(({ entries }) => [...entries]));
  return { ...result, open: maps.some(({ open }) => open) };
}

/** `options` are those for all of a kustomization's generators. */
export function generate(layer: Layer, kind: "ConfigMap" | "Secret", generator: Traced, options?: Traced): void {
  const { build, gathered } = layer;
  const own = field(generator, "options");
  const [name, namespace] = ["name", "namespace"].map(
    (key) => textIn(generator, key) || textIn(field(generator, "metadata"), key) || undefined,
  );
  const type = kind === "Secret" ? textIn(generator, "type") || "Opaque" : undefined;
  const root = fromPlain(
    { apiVersion: "v1", kind, type, metadata: { name, namespace } },
    derivedFrom(generator.trace),
  ) as TracedMap;
  const made = new Resource(root);
  const old = gathered.resources.find(({ ids }) => ids.some((id) => keyOf(id) === keyOf(idOf(root))));
  const behavior = textIn(generator, "behavior");
  if (!old && ["merge", "replace"].includes(behavior)) {
    build.attempt(() => {
      throw build.missing(
        refusal(field(generator, "behavior")?.trace, `there is no ${kind} of this name and namespace to ${behavior}`),
      );
    });
  } else if (old && !["merge", "replace"].includes(behavior)) {
    throw refusal(generator.trace, `a ${kind} of this name exists already. Set behavior to merge or replace`);
  }
  const resource = old ?? made;
  const data = overlay(behavior === "merge" ? childOf(old?.whole, "data") : undefined, dataOf(layer, kind, generator));
  resource.root = tracedMap([...root.entries, ["metadata", { value: resource.metadata }]], root.trace);
  if (data.entries.size > 0 || data.open || kind === "Secret") put(resource.root, "data", data);
  for (const key of ["labels", "annotations"]) {
    const pairs = overlay(childOf(resource.metadata, key), overlay(field(options, key), field(own, key)));
    if (pairs.entries.size > 0) put(resource.metadata, key, pairs);
  }
  resource.needsHash = (old?.needsHash ?? true) && ![own, options].some((one) => isSet(one, "disableNameSuffixHash"));
  if (!old) gathered.resources.push(made);
}

/** As Go writes it: keys in order, and the characters of HTML escaped. */
function goJson(value: unknown): string {
  if (typeof value !== "object" || value === null) {
    return JSON.stringify(value).replaceAll(
      /[<>&\u2028\u2029]/g,
      (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  }
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, item]) => `${goJson(key)}:${goJson(item)}`).join()}}`;
}

/** Appends the hash of a generated object's content to its name. */
export function addHash(resource: Resource): void {
  const { createHash } = require("node:crypto") as typeof import("node:crypto");
  const { root, id, metadata } = resource;
  const content = tracedMap(
    [...root.entries].filter(([key]) => /^(?:kind|type|data|stringData|binaryData)$/.test(key)),
  );
  const json = goJson({ data: "", ...(toPlain(content) as object), name: "" });
  const digest = createHash("sha256").update(json).digest("hex").slice(0, 10);
  const hash = isKnown(content)
    ? digest.replaceAll(/[013ae]/g, (char) => HASH_LETTERS[char] as string)
    : tracedUnknown(json).text;
  resource.rememberId();
  put(metadata, "name", tracedScalar(`${id.name}-${hash}`, childOf(metadata, "name")?.trace));
}
