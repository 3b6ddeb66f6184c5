import type { SemVer } from "semver";
import { strictVersion } from "../../../base/semver";
import { type Call, defineFunction as define, type Functions } from "../function";
import { fail } from "../problems";
import { type GoValue, intValue, objectValue, stringValue } from "../values";

const SUFFIX = String.raw`(?:-[\w.-]+)?(?:\+[\w.-]+)?`;
const VERSION = new RegExp(String.raw`^v?(\d+(?:\.\d+){0,2})(${SUFFIX})$`);
const TERM = String.raw`(!=|>=|=>|<=|=<|~>|[=<>~^]?)\s*v?([\dxX*]+(?:\.[\dxX*]+){0,2})(${SUFFIX})`;
const NEXT_TERM = new RegExp(String.raw`\s*${TERM}(?:\s*,(?!\s*$)|\s+|$)`, "gy");

/** One comparison of a constraint. */
interface Term {
  operator: string;
  version: SemVer;
  /** How many of the three numbers are given. The rest may be anything. */
  given: number;
}

const versionOf = (numbers: string[], suffix: string): SemVer | undefined =>
  strictVersion([...numbers.map(Number), 0, 0, 0].slice(0, 3).join(".") + suffix);

function parseVersion(text: string, { name, values }: Call): SemVer {
  const [, numbers, suffix = ""] = VERSION.exec(text) ?? [];
  const version = numbers === undefined ? undefined : versionOf(numbers.split("."), suffix);
  return version ?? fail(`${name} is given something that is not a version.`, values.at(-1));
}

function parseTerms(text: string, { values }: Call): Term[] {
  const spelt = text.replaceAll(/(\S+)\s+-\s+(\S+)/g, ">=$1 <=$2");
  const invalid = (): never => fail("semverCompare is given a constraint that is not valid.", values[0]);
  const matches = [...spelt.matchAll(NEXT_TERM)];
  if (matches.length === 0 || matches.map(([whole]) => whole).join("") !== spelt) invalid();
  return matches.map(([, operator = "", written = "", suffix = ""]) => {
    const parts = written.split(".");
    const given = [...parts, "x"].findIndex((part) => /^[xX*]$/.test(part));
    return { operator, version: versionOf(parts.slice(0, given), suffix) ?? invalid(), given };
  });
}

/** npm's ranges differ from these in `!=`, commas, `~0.0.0` and pre-releases, so only versions come from its library. */
function meets(actual: SemVer, { operator, version, given }: Term): boolean {
  const order = actual.compare(version);
  const differences = [actual.major - version.major, actual.minor - version.minor, actual.patch - version.patch];
  const orderOf = (count: number): number => differences.slice(0, count).find((difference) => difference !== 0) ?? 0;
  const isZero = version.major + version.minor + version.patch === 0;
  switch (operator) {
    case "<":
      return order < 0;
    case ">=":
    case "=>":
      return order >= 0;
    case ">":
      return (given === 3 || given === 0 ? order : orderOf(given)) > 0;
    case "<=":
    case "=<":
      return (given === 3 ? order : orderOf(given || 2)) <= 0;
    case "!=": {
      const prereleaseCounts = given === 2 && orderOf(2) === 0;
      return (prereleaseCounts ? actual.comparePre(version) : given === 1 ? orderOf(1) : order) !== 0;
    }
    case "~":
    case "~>":
      return order >= 0 && ((isZero && given === 3) || orderOf(Math.min(given, 2)) === 0);
    case "^": {
      const fixed = version.major > 0 || given === 1 ? 1 : version.minor > 0 || given === 2 ? 2 : 3;
      return order >= 0 && orderOf(fixed) === 0;
    }
    default:
      return given === 3 ? order === 0 : order >= 0 && orderOf(given) === 0;
  }
}

function satisfies(constraint: string, text: string, call: Call): boolean {
  const alternatives = constraint.split("||").map((alternative) => parseTerms(alternative, call));
  const actual = parseVersion(text, call);
  const isPrerelease = ({ prerelease }: SemVer): boolean => prerelease.length > 0;
  return alternatives.some(
    (terms) =>
      (!isPrerelease(actual) || terms.some(({ version }) => isPrerelease(version))) &&
      terms.every((term) => meets(actual, term)),
  );
}

function versionValue(original: string, call: Call): GoValue {
  const version = parseVersion(original, call);
  const { major, minor, patch } = version;
  const [prerelease, metadata] = [version.prerelease.join("."), version.build.join(".")];
  const printed = version.version + (metadata && `+${metadata}`);
  const constant = (value: GoValue | string): Functions[string] => define([], () => value);
  const next = (numbers: number[]): Functions[string] =>
    define([], () => versionValue((original.startsWith("v") ? "v" : "") + numbers.join("."), call));
  const comparing = (result: (order: number) => GoValue | boolean): Functions[string] =>
    define(["known"], (other, inner) =>
      other.kind === "object" && other.printed
        ? result(version.compare(parseVersion(other.printed, inner)))
        : fail(`${inner.name} needs the result of semver.`, other),
    );
  const methods = {
    Major: constant(intValue(major, "uint64")),
    Minor: constant(intValue(minor, "uint64")),
    Patch: constant(intValue(patch, "uint64")),
    Prerelease: constant(prerelease),
    Metadata: constant(metadata),
    Original: constant(original),
    String: constant(printed),
    IncMajor: next([major + 1, 0, 0]),
    IncMinor: next([major, minor + 1, 0]),
    IncPatch: next([major, minor, prerelease ? patch : patch + 1]),
    Compare: comparing((order) => intValue(order)),
    Equal: comparing((order) => order === 0),
    LessThan: comparing((order) => order < 0),
    LessThanEqual: comparing((order) => order <= 0),
    GreaterThan: comparing((order) => order > 0),
    GreaterThanEqual: comparing((order) => order >= 0),
  };
  return objectValue("*semver.Version", {}, { methods, printed, data: stringValue(printed) });
}

export const semverFunctions = (): Functions => ({
  semver: define(["string"], versionValue),
  semverCompare: define(["string", "string"], satisfies),
});
