import { readInteger } from "../../../syntax/templates/go/literals";
import { derivedFrom } from "../../traced";
import { format } from "../format";
import { type Call, defineFunction as define, type Functions, type TemplateFunction } from "../function";
import { fail } from "../problems";
import { type GoValue, intValue, listValue, traceOf } from "../values";

const fits = (value: bigint | undefined): value is bigint => value !== undefined && BigInt.asIntN(64, value) === value;

/** As sprig makes an integer of anything. What is none gives 0. */
export function toInteger(value: GoValue): bigint {
  if (value.kind === "int") return value.value;
  if (value.kind === "bool") return BigInt(value.value);
  if (value.kind === "float") return Math.abs(value.value) < 2 ** 63 ? BigInt(Math.trunc(value.value)) : -(2n ** 63n);
  const parsed = value.kind === "string" ? readInteger(value.text.text.replace(/\.0+$/, "")) : undefined;
  return fits(parsed) ? parsed : 0n;
}

function toFloat(value: GoValue): number {
  if (value.kind === "int" || value.kind === "bool" || value.kind === "float") return Number(value.value);
  const text = value.kind === "string" ? value.text.text : "";
  return /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(text) ? Number(text) : 0;
}

/** A conversion that changes nothing but the type leaves the value where it was written. */
function converted(result: GoValue, from: GoValue): GoValue {
  const isSame = from.kind === "float" ? Number.isInteger(from.value) : format(result).text === format(from).text;
  return { ...result, trace: isSame || from.kind === result.kind ? traceOf(from) : derivedFrom(traceOf(from)) };
}

/** Sprig does its float arithmetic in decimal, so that 0.1 and 0.2 make 0.3. This scale holds any float's digits. */
const PLACES = 400;
const ONE = 10n ** BigInt(PLACES);
const QUOTIENT_UNIT = 10n ** BigInt(PLACES - 16);

function toDecimal(value: GoValue): bigint {
  const number = toFloat(value);
  if (!Number.isFinite(number)) fail("a number is too large to compute with.", value);
  const [digits = "", power] = number.toExponential().split("e");
  const places = digits.split(".")[1]?.length ?? 0;
  return BigInt(digits.replace(".", "")) * 10n ** BigInt(PLACES + Number(power) - places);
}

const divisor = (value: bigint): bigint => (value === 0n ? fail("a number is divided by zero.") : value);

/** To 16 places, with a half rounded away from zero. */
function quotient(a: bigint, b: bigint): bigint {
  const exact = (a * ONE) / divisor(b);
  return ((exact + (exact < 0n ? -QUOTIENT_UNIT : QUOTIENT_UNIT) / 2n) / QUOTIENT_UNIT) * QUOTIENT_UNIT;
}

const inDecimal = (values: GoValue[], combine: (a: bigint, b: bigint) => bigint): number =>
  Number(`${values.map(toDecimal).reduce(combine)}e-${PLACES}`);

const decimals = (combine: (a: bigint, b: bigint) => bigint): TemplateFunction =>
  define(["known", "...known"], (first, rest) => inDecimal([first, ...rest], combine));

const integers = (combine: (a: bigint, b: bigint) => bigint): TemplateFunction =>
  define(["known", "...known"], (first, rest) => [first, ...rest].map(toInteger).reduce(combine));

const pair = (combine: (a: bigint, b: bigint) => bigint): TemplateFunction =>
  define(["known", "known"], (a, b) => combine(toInteger(a), toInteger(b)));

function steps(start: number, stop: number, step: number, { state }: Call): number[] {
  const length = step === 0 ? 0 : Math.max(0, Math.ceil((stop - start) / step));
  state.spend(length);
  return Array.from({ length }, (_, index) => start + index * step);
}

const intList = (numbers: number[]): GoValue =>
  listValue(
    numbers.map((number) => intValue(number)),
    "[]int",
  );

function sequence(given: number[], call: Call): string {
  const end = given.at(-1);
  if (end === undefined || given.length > 3) return "";
  const start = given.length > 1 ? (given[0] as number) : 1;
  const direction = end < start ? -1 : 1;
  return steps(start, end + direction, given.length === 3 ? (given[1] as number) : direction, call).join(" ");
}

function round(value: GoValue, places: number, [threshold = 0.5]: number[]): number {
  const scale = Number(`1e${places}`);
  const scaled = toFloat(value) * scale;
  return (scaled % 1 >= threshold ? Math.ceil(scaled) : Math.floor(scaled)) / scale;
}

function duration(value: GoValue): string {
  const isWhole = value.kind === "string" ? /^[-+]?\d+$/.test(value.text.text) : value.type === "int64";
  const seconds = isWhole ? Number(format(value).text) : 0;
  const size = Math.abs(seconds);
  const hours = size >= 3600 ? `${Math.floor(size / 3600)}h` : "";
  return `${seconds < 0 ? "-" : ""}${hours}${size >= 60 ? `${Math.floor(size / 60) % 60}m` : ""}${size % 60}s`;
}

export function numberFunctions(): Functions {
  const max = integers((a, b) => (a > b ? a : b));
  return {
    int: define(["known"], (value) => converted(intValue(toInteger(value)), value)),
    int64: define(["known"], (value) => converted(intValue(toInteger(value), "int64"), value)),
    float64: define(["known"], (value) => converted({ kind: "float", value: toFloat(value) }, value)),
    atoi: define(["string"], (text, { values }) =>
      converted(intValue(/^[-+]?\d+$/.test(text) ? BigInt(text) : 0), values[0] as GoValue),
    ),
    toDecimal: define(["known"], (value) => {
      const [, sign, digits] = /^([-+]?)([0-7]+)$/.exec(format(value).text) ?? [];
      return digits ? BigInt(`0o${digits}`) * (sign === "-" ? -1n : 1n) : 0n;
    }),
    add: define(["...known"], (values) => values.reduce((sum, value) => sum + toInteger(value), 0n)),
    add1: define(["known"], (value) => toInteger(value) + 1n),
    sub: pair((a, b) => a - b),
    div: pair((a, b) => a / divisor(b)),
    mod: pair((a, b) => a % divisor(b)),
    mul: integers((a, b) => a * b),
    max,
    biggest: max,
    min: integers((a, b) => (a < b ? a : b)),
    addf: define(["...known"], (values) => inDecimal([intValue(0), ...values], (a, b) => a + b)),
    add1f: define(["known"], (value) => inDecimal([intValue(1), value], (a, b) => a + b)),
    subf: decimals((a, b) => a - b),
    mulf: decimals((a, b) => (a * b) / ONE),
    divf: decimals(quotient),
    maxf: define(["known", "...known"], (first, rest) => Math.max(...[first, ...rest].map(toFloat))),
    minf: define(["known", "...known"], (first, rest) => Math.min(...[first, ...rest].map(toFloat))),
    ceil: define(["known"], (value) => Math.ceil(toFloat(value))),
    floor: define(["known"], (value) => Math.floor(toFloat(value))),
    round: define(["known", "int", "...float"], round),
    until: define(["int"], (count, call) => intList(steps(0, count, count < 0 ? -1 : 1, call))),
    untilStep: define(["int", "int", "int"], (start, stop, step, call) => intList(steps(start, stop, step, call))),
    seq: define(["...int"], sequence),
    duration: define(["known"], duration),
  };
}
