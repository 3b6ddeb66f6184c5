// The one place that decides which of a user's text an output may hold. Nothing is quoted unless a schema vouches for it.

import { memoize, once } from "../../base/memoize";
import { table } from "../../catalog/data";
import { withObjectFields } from "../../catalog/kinds";
import { childShape, type Shape } from "../../catalog/shape";
import type { ScalarNode } from "../../syntax/nodes";
import type { Extent } from "../../syntax/text";
import type { Value } from "../../syntax/value";
import { manifestOf } from "../../workspace/index/manifest";

/** Stands in for text that is left out. */
export const WITHHELD = "…";

/** Only what is public may be quoted. Unvouched is what no schema describes, such as the value of an unknown key. */
export type Standing = "public" | "unvouched" | "secret";

/** A value with its schema, and whether the keys that lead to it announce a secret. */
export interface Judged {
  value: Value;
  shape: Shape | undefined;
  isSecretPlace: boolean;
  /** In a JSON patch of a component's arguments, which need no schema to be read as arguments. */
  isArgument?: boolean;
}

const patterns = once(() => {
  const rows = table<Record<"secretKeys" | "namingKeys" | "credentials", { patterns: string[] }>>("secrets");
  return {
    secretKey: new RegExp(rows.secretKeys.patterns.join("|"), "i"),
    namingKey: new RegExp(rows.namingKeys.patterns.join("|"), "i"),
    credentials: rows.credentials.patterns.map((pattern) => new RegExp(pattern, "dgi")),
  };
});

/** An API version is recognised by its form, so it may be quoted even under a misspelt key. */
export const isApiVersion = (text: string): boolean => /^(?:[a-z\d.-]+\/)?v\d(?:(?:alpha|beta)\d)?$/.test(text);

const secretObject = once(() => withObjectFields({ type: "object", fields: { type: { type: "string" } } }));

const anyObject = once(() => withObjectFields({ type: "object" }));

const isSecretKey = memoize(
  (key: string): boolean => patterns().secretKey.test(key) && !patterns().namingKey.test(key),
);

/** The name that a value goes by besides its key: that of its name and value pair or JSON patch, or the flag before it in a list. */
function labelOf({ key, parent }: Value): string | undefined {
  if (key === "value")
    return (parent?.child("name").text ?? parent?.child("key").text ?? parent?.child("path").text)?.split("/").at(-1);
  return typeof key === "number" && key > 0 ? /^--?([\w-]+)$/.exec(parent?.child(key - 1).text ?? "")?.[1] : undefined;
}

export function judgeChild(parent: Judged, value: Value): Judged {
  const { key } = value;
  const shape = childShape(parent.shape, key);
  // A declared field is judged by its own name: a file's path is no secret, although its content is.
  const isOwnField = shape !== undefined && parent.shape?.type === "object" && key !== "value";
  const label = labelOf(value);
  const isSecretPlace =
    (parent.isSecretPlace && !isOwnField) ||
    (typeof key === "string" && isSecretKey(`${parent.value.key}.${key}`)) ||
    (label !== undefined && isSecretKey(`.${label}`));
  const isArgument =
    parent.isArgument || (key === "value" && /[eE]xtraArgs\b/.test(parent.value.child("path").text ?? ""));
  return { value, shape, isSecretPlace, isArgument };
}

export function judge(value: Value): Judged {
  if (value.parent) return judgeChild(judge(value.parent), value);
  const { schema, kind } = manifestOf(value);
  return { value, shape: schema?.shape ?? (kind === "Secret" ? secretObject() : anyObject()), isSecretPlace: false };
}

/**
 * Whether a scalar has several lines or is JSON. It may then be a file's content, or have swallowed a line that was
 * indented too far, so it is not quoted.
 */
function isContent({ value }: Judged, { start, end, style }: ScalarNode): boolean {
  const text = value.text?.trim() ?? "";
  const spansLines = style !== "block" && value.source.document.text.slice(start, end).includes("\n");
  return spansLines || text.includes("\n") || /^[[{][\s[{]*"/.test(text);
}

/** The standing of a scalar. Maps and lists have none of their own, and count as public. */
export function standingOf(judged: Judged): Standing {
  const { value, isSecretPlace } = judged;
  const { node, scalar } = value;
  if (node?.kind !== "scalar" || !value.text || typeof scalar === "boolean") return "public";
  // One item may be written where a list belongs.
  const shape = judged.shape?.type === "list" ? judged.shape.items : judged.shape;
  const takesNumbers = shape?.type === "integer" || shape?.type === "number";
  if (shape?.enum?.includes(scalar) || (takesNumbers && typeof scalar === "number")) return "public";
  if (isSecretPlace || isContent(judged, node)) return "secret";
  if (judged.isArgument || isApiVersion(value.text)) return "public";
  return !shape || ["any", "object", "map", "list"].includes(shape.type) ? "unvouched" : "public";
}

/**
 * Keys may be quoted, except one with no colon. In `{a: b,c}` the "key" `c` is really the end of a value, which may be
 * secret.
 */
export const isKeyPublic = ({ value: { entry }, shape }: Judged): boolean =>
  typeof entry?.key !== "string" || entry.headEnd > entry.keyEnd || shape?.type === "boolean";

/** The parts of any text that are secret by their look, such as the user and password of a URL. */
export const credentialsIn = (text: string): Extent[] =>
  patterns().credentials.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ indices }) => {
      const [start, end] = indices?.[1] ?? [0, 0];
      return { start, end };
    }),
  );

/** For text that belongs to no manifest, such as another program's error. */
export const withoutCredentials = (text: string): string =>
  credentialsIn(text)
    .map(({ start, end }) => text.slice(start, end))
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, WITHHELD), text);

function isAllPublic(judged: Judged): boolean {
  const { value } = judged;
  if (!isKeyPublic(judged) || standingOf(judged) !== "public" || credentialsIn(value.text ?? "").length > 0)
    return false;
  const { node, children } = value;
  const seesAll = !node || node.kind === "scalar" || node.entries.length === children.length;
  return seesAll && children.every((child) => isAllPublic(judgeChild(judged, child)));
}

/** Whether a value, with all that is under it, may stand in a message. */
export const mayQuote = (value: Value): boolean => isAllPublic(judge(value));
