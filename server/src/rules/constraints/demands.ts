import {
  CLOUDS,
  describeExpectation,
  type Expectation,
  entryHolds,
  type Fix,
  formatNamed,
  inEffect,
  listed,
  manualFix,
  mayQuote,
  type Observed,
  own,
  quote,
  type Row,
  remove,
  type Scope,
  set,
  subjectName,
  subjectValue,
  unsafeFix,
  type Value,
} from "../api";
import { testFault } from "./test-faults";
import { type Fault, keyFault, repeats } from "./value-checks";

export interface RowFault extends Fault {
  /** Where the fault lies inside the row's value. */
  at?: Value;
  /** What to do, for a row that does not say. */
  remedy?: string;
}

/** How a message names the value: with its content, where the row is about that alone and its own words do not give it. */
export function titleOf(value: Value, { is, says = "" }: Row): string {
  const { name, scalar } = value;
  const isTold = ["must be ", `is ${scalar}`, `cannot be ${scalar}`].some((words) => says.startsWith(words));
  if (is === undefined || scalar === undefined || (isTold && scalar !== "") || !mayQuote(value)) return name;
  // The outcome ends in a colon, so a second one is spared where quotes set the value apart.
  return `${name}${typeof scalar === "string" ? "" : ":"} ${quote(scalar)}`;
}

const removal = (value: Value): Fix[] => (value.isWritten ? [manualFix(`Remove ${value.name}`, remove(value))] : []);

/** What a value lacks, in the words that follow its name. */
function describeNeed(subject: string, wanted: Expectation, scope: Scope): string {
  if (subject === "$cloud") {
    const clouds = [wanted].flat().map((cloud) => own<string>(CLOUDS, cloud as string) ?? (cloud as string));
    return `works only on ${listed(clouds, "and")}`;
  }
  if (wanted === null) return `cannot go with ${subjectName(subject, scope)}`;
  const words = describeExpectation(wanted);
  return `needs ${words ? `${subjectName(subject, scope)} to be ${words}` : "other settings beside it"}`;
}

function unmetNeed(row: Row, scope: Scope): RowFault | undefined {
  const [subject, wanted] = Object.entries(row.needs ?? {}).find((need) => entryHolds(need, scope) === false) ?? [];
  if (subject === undefined || wanted === undefined) return undefined;
  const isField = subject !== "anyOf" && subject !== "not";
  const other = isField && !subject.startsWith("old:") ? subjectValue(subject, scope) : undefined;
  const need = isField ? describeNeed(subject, wanted as Expectation, scope) : "needs other settings beside it";
  const settable = other && wanted !== null && typeof wanted !== "object";
  return {
    message: `${titleOf(scope.value, row)} ${need}.`,
    remedy: wanted === null ? "Remove one of the two." : undefined,
    fixes: [
      ...(settable ? [unsafeFix(`Set ${other.fullName} to ${quote(wanted)}`, set(other, wanted))] : []),
      ...removal(scope.value),
    ],
  };
}

/** An option that is `false` is not chosen. */
function wrongChoice({ exactlyOne, atMostOne, atLeastOne }: Row, scope: Scope): RowFault | undefined {
  const options = exactlyOne ?? atMostOne ?? atLeastOne;
  if (!options) return undefined;
  const states = options.map((path) => inEffect(scope.value.get(path), scope));
  const chosen = options.filter((_, index) => states[index] || states[index] === 0);
  const extra = chosen.map((path) => scope.value.get(path)).findLast(({ isWritten }) => isWritten);
  if (!atLeastOne && chosen.length > 1 && extra) {
    const message = `Only one of ${listed(chosen, "and")} may be set.`;
    return {
      at: extra,
      message,
      remedy: `Remove the ${chosen.length > 2 ? "others" : "other"}.`,
      fixes: removal(extra),
    };
  }
  const lacksOne = !atMostOne && chosen.length === 0 && !states.includes(undefined);
  return lacksOne ? { message: `${scope.value.name} needs ${listed(options)}.` } : undefined;
}

/** The first of a row's demands that a value certainly fails. */
export function faultOf(row: Row, observed: Observed, scope: Scope): RowFault | undefined {
  const { value } = scope;
  if (row.required) return { message: `${value.name} is required.` };
  if (row.refused)
    return { message: `${titleOf(value, row)} cannot be set.`, remedy: "Remove it.", fixes: removal(value) };
  if (row.keyFormat) return keyFault(value, formatNamed(row.keyFormat));
  return testFault(row, observed, scope) ?? wrongChoice(row, scope) ?? unmetNeed(row, scope);
}

const listAround = (value: Value): Value | undefined =>
  typeof value.key === "number" ? value.parent : value.parent && listAround(value.parent);

/** The faults of those values that repeat an earlier one of their list. */
export function repeatFaults({ unique, ignoreCase }: Row, values: Value[]): Map<Value, RowFault> {
  const contentOf = (value: Value): string | undefined => {
    if (!Array.isArray(unique)) return value.text;
    const parts = unique.map((path) => value.get(path));
    return parts.every(({ isCertain }) => isCertain) ? JSON.stringify(parts.map(({ data }) => data)) : undefined;
  };
  const identityOf = (value: Value): unknown => {
    const content = ignoreCase ? contentOf(value)?.toLowerCase() : contentOf(value);
    return content && `${listAround(value)?.fullName} ${content}`;
  };
  return new Map(
    repeats(values, identityOf).map(({ repeat, first }) => {
      const message = Array.isArray(unique)
        ? `${repeat.name} has the same ${listed(unique, "and")} as ${first.name}.`
        : `${quote(repeat.text)} is listed twice.`;
      return [repeat, { message, remedy: "Change or remove one of the two." }];
    }),
  );
}
