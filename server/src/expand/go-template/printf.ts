import { derivedFrom, TextBuilder, TracedText } from "../traced";
import { format, formatCollection, goQuoted, inQuotes, stringify } from "./format";
import { formatFloat, MOST_PLACES } from "./format-float";
import { giveUp } from "./problems";
import { type GoValue, isUnsure, stringValue, traceOf, typeOf, unknownValue } from "./values";

interface Directive {
  verb: string;
  flags: string;
  width: number | undefined;
  precision: number | undefined;
}

const DIRECTIVE = /%([-+# 0]*)(?:\[(\d+)\])?(\*|\d*)(?:\.(\*|\d*))?(?:\[(\d+)\])?([^]?)/gu;
const WIDEST = 10_000;
const BASES: Record<string, [radix: number, prefix: string]> = {
  v: [10, ""],
  d: [10, ""],
  b: [2, "0b"],
  o: [8, "0"],
  O: [8, "0o"],
  x: [16, "0x"],
  X: [16, "0X"],
};

function padded(text: string, { flags, width = 0 }: Directive): string {
  const padding = Math.max(0, width - Array.from(text).length);
  return flags.includes("-") ? text + " ".repeat(padding) : (flags.includes("0") ? "0" : " ").repeat(padding) + text;
}

/** Zeros go between the sign and the digits. */
function signed(digits: string, isNegative: boolean, directive: Directive, prefix = ""): string {
  const { flags, width = 0 } = directive;
  const sign = isNegative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const hasZeros = flags.includes("0") && !flags.includes("-");
  return padded(sign + prefix + (hasZeros ? digits.padStart(width - sign.length, "0") : digits), directive);
}

function formatInteger(value: bigint, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive;
  const char = (): string => (value >= 0n && value <= 0x10ffffn ? String.fromCodePoint(Number(value)) : "\ufffd");
  if (verb === "c") return padded(char(), directive);
  if (verb === "q")
    return padded(
      `'${goQuoted(char(), flags.includes("+")).slice(1, -1).replace('\\"', '"').replace("'", "\\'")}'`,
      directive,
    );
  if (verb === "U")
    return padded(`U+${BigInt.asUintN(64, value).toString(16).toUpperCase().padStart(4, "0")}`, directive);
  const [radix, prefix] = BASES[verb] ?? [];
  if (!radix) return undefined;
  if (precision === 0 && value === 0n) return " ".repeat(directive.width ?? 0);
  const plain = (value < 0n ? -value : value).toString(radix);
  const digits = (verb === "X" ? plain.toUpperCase() : plain).padStart(precision ?? 0, "0");
  const shown = verb === "O" || (flags.includes("#") && !(verb === "o" && digits.startsWith("0"))) ? prefix : "";
  const own = precision === undefined ? directive : { ...directive, flags: flags.replaceAll("0", "") };
  return signed(digits, value < 0n, own, shown);
}

function formatNumber(value: number, directive: Directive): string | undefined {
  const { verb, precision } = directive;
  if (!/[veEfFgG]/.test(verb)) return undefined;
  const text = formatFloat(value, verb === "v" ? "g" : (verb.toLowerCase() as "e" | "f" | "g"), precision);
  const digits = text.replace("e", /[EG]/.test(verb) ? "E" : "e").replace(/^-/, "");
  return signed(digits, text.startsWith("-"), directive);
}

function formatString(whole: string, directive: Directive): string | undefined {
  const { verb, flags, precision } = directive;
  const text = precision === undefined ? whole : Array.from(whole).slice(0, precision).join("");
  if (verb === "s" || verb === "v") return padded(text, directive);
  if (verb === "q") return padded(goQuoted(text, flags.includes("+")), directive);
  if (verb !== "x" && verb !== "X") return undefined;
  const hex = Buffer.from(whole).subarray(0, precision).toString("hex");
  const spaced = flags.includes(" ") ? hex.replaceAll(/..(?!$)/g, "$& ") : hex;
  return padded(verb === "X" ? spaced.toUpperCase() : spaced, directive);
}

function formatScalar(value: GoValue, directive: Directive): string | undefined {
  const { verb } = directive;
  if (value.kind === "int") return formatInteger(value.value, directive);
  if (value.kind === "float") return formatNumber(value.value, directive);
  if (value.kind === "bool") return verb === "t" || verb === "v" ? padded(String(value.value), directive) : undefined;
  return formatString(format(value).text, directive);
}

/** What only Go's own formatter can tell: Go syntax, addresses, and floats in binary. */
const isBeyondUs = (value: GoValue, { verb, flags }: Directive): boolean =>
  verb === "p" ||
  (flags.includes("#") && (value.kind !== "int" || /[vU]/.test(verb))) ||
  (value.kind === "float" && /[bxX]/.test(verb));

function formatLeaf(value: GoValue, directive: Directive): TracedText {
  const { verb, flags, width, precision } = directive;
  const isBare = flags === "" && width === undefined && precision === undefined;
  const isText = value.kind === "string" || value.kind === "unknown";
  if (isBare && (verb === "v" || (verb === "s" && isText) || (verb === "d" && value.kind === "unknown"))) {
    return format(value);
  }
  if (isBare && verb === "q" && isText) return inQuotes(value, goQuoted);
  if (value.kind === "nil") return format(value);
  const trace = traceOf(value);
  if (isUnsure(value) || isBeyondUs(value, directive)) {
    return format(unknownValue(JSON.stringify([directive, format(value).text]), derivedFrom(trace)));
  }
  const text = formatScalar(value, directive);
  if (text === format(value).text) return format(value);
  const misfit = (): string => `%!${verb}(${typeOf(value)}=${formatScalar(value, { ...directive, verb: "v" })})`;
  return TracedText.of(text ?? misfit(), derivedFrom(trace));
}

function formatArgument(value: GoValue, directive: Directive): TracedText | string {
  const { verb } = directive;
  if (verb === "T" && value.kind !== "unknown" && value.kind !== "nil")
    return formatString(typeOf(value), { ...directive, verb: "s" }) ?? "";
  if (value.kind === "nil") {
    return TracedText.of(
      verb === "v" || verb === "T" ? padded("<nil>", directive) : `%!${verb}(<nil>)`,
      derivedFrom(value.trace),
    );
  }
  if (value.type === "[]uint8" && /[sqxX]/.test(verb)) return formatLeaf(stringValue(stringify(value)), directive);
  return formatCollection(value, (leaf) => formatLeaf(leaf, directive)) ?? formatLeaf(value, directive);
}

/** Go's `fmt.Sprintf`, with its remarks on arguments that are missing, left over or of the wrong type. */
export function printf(pattern: TracedText, values: GoValue[]): TracedText {
  const output = new TextBuilder();
  let [copied, next, isReordered] = [0, 0, false];
  const sizeOf = (written: string, remark: string): number | undefined => {
    if (written !== "*") return Number(written);
    const value = values[next++];
    if (value?.kind === "int") return Number(value.value);
    output.add(value?.kind === "unknown" ? value.text : remark);
    return undefined;
  };
  for (const match of pattern.text.matchAll(DIRECTIVE)) {
    const [whole, flags = "", early, width, precision, late, verb = ""] = match;
    output.add(pattern.slice(copied, match.index));
    copied = match.index + whole.length;
    const chosen = late ?? early;
    const isBadIndex = chosen !== undefined && !values[Number(chosen) - 1];
    isReordered ||= chosen !== undefined;
    if (early && !isBadIndex) next = Number(early) - 1;
    const size = width ? sizeOf(width, "%!(BADWIDTH)") : undefined;
    const places = precision === undefined ? undefined : sizeOf(precision, "%!(BADPREC)");
    if (late && !isBadIndex) next = Number(late) - 1;
    if (Math.abs(size ?? 0) > WIDEST || (places ?? 0) > (/[sq]/.test(verb) ? WIDEST : MOST_PLACES)) {
      giveUp("printf is given too large a width or precision.");
    }
    const directive = {
      verb,
      // With %v, a plus asks for the names of fields, not for a sign.
      flags: (verb === "v" ? flags.replaceAll("+", "") : flags) + ((size ?? 0) < 0 ? "-" : ""),
      width: size && Math.abs(size),
      precision: places,
    };
    if (verb === "%" || verb === "") output.add(verb || "%!(NOVERB)");
    else if (isBadIndex) output.add(`%!${verb}(BADINDEX)`);
    else output.add(next < values.length ? formatArgument(values[next++] as GoValue, directive) : `%!${verb}(MISSING)`);
  }
  output.add(pattern.slice(copied));
  if (!isReordered && next < values.length) {
    const extra = values
      .slice(next)
      .map((value) => (value.kind === "nil" ? "" : `${typeOf(value)}=`) + format(value).text);
    output.add(`%!(EXTRA ${extra.join(", ")})`);
  }
  return output.build();
}
