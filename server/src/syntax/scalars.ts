import type { Scalar } from "./nodes";

const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:y|Y|yes|Yes|YES|on|On|ON|true|True|TRUE)$/;
const FALSE = /^(?:n|N|no|No|NO|off|Off|OFF|false|False|FALSE)$/;
const OTHER_BASE = /^([-+]?)0(x[\da-f]+|b[01]+|o?[0-7]+)$/i;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** An unquoted scalar as kOps and kubectl read it: YAML 1.1, but dates and `12:30` stay strings. */
export function readPlain(source: string): Scalar {
  if (NULL.test(source)) return null;
  if (TRUE.test(source)) return true;
  if (FALSE.test(source)) return false;
  if (!/^[-+.\d]/.test(source)) return source;
  const digits = source.replaceAll("_", "");
  const [, sign, number] = OTHER_BASE.exec(digits) ?? [];
  if (number) return (sign === "-" ? -1 : 1) * Number(/^\d/.test(number) ? `0o${number}` : `0${number}`);
  return DECIMAL.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : source;
}

export const isInfinite = (source: string): boolean => /^(?:[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/.test(source);

const TAG_TESTS = new Map<string, (source: string) => boolean>([
  ["int", (source) => Number.isInteger(readPlain(source))],
  ["float", (source) => typeof readPlain(source) === "number"],
  ["bool", (source) => typeof readPlain(source) === "boolean"],
  ["null", (source) => NULL.test(source)],
  ["binary", (source) => /^[\w+/\r\n]*=?=?\s*$/.test(source)],
]);

/** Go ignores a tag that it does not know. */
export const fitsTag = (tag: string, source: string): boolean =>
  TAG_TESTS.get(tag.replace("tag:yaml.org,2002:", ""))?.(source) ?? true;
