import { counted, memoizeOn, samePath, type Tests, type Value } from "../api";
import { COMPARISONS, type ComparisonName } from "./comparisons";
import { inEffect, type Observed, type Scope, subjectName, subjectValues } from "./subjects";
import { boundsFault, type Fault, formatFault, notAllowed } from "./value-checks";
import { allHold, anyHolds, type Verdict } from "./verdicts";
import { formatNamed } from "./vocabulary/formats";

/** What is tested. A fact has no value. */
interface Tested {
  observed: Observed;
  value: Value | undefined;
}

interface Test {
  passes(tested: Tested, scope: Scope): Verdict;
  /** What to tell the user when the scope's own value fails. */
  fault(scope: Scope, observed: Observed): Fault | undefined;
}

const must =
  (words: string): Test["fault"] =>
  ({ value }) => ({ message: `${value.name} ${words}.` });

const ofText =
  (accepts: (text: string) => boolean): Test["passes"] =>
  ({ observed }) =>
    typeof observed === "string" ? accepts(observed) : observed === null ? false : undefined;

const ofCount =
  (accepts: (count: number) => boolean): Test["passes"] =>
  ({ value }) =>
    value?.isComplete ? accepts(value.children.length) : undefined;

const folded = (observed: Observed, { ignoreCase }: Tests): Observed =>
  ignoreCase && typeof observed === "string" ? observed.toLowerCase() : observed;

const oneOfTest = (allowed: NonNullable<Tests["oneOf"]>, tests: Tests): Test => ({
  passes: ({ observed }) =>
    typeof observed === "symbol"
      ? undefined
      : allowed.some((option) => folded(option, tests) === folded(observed, tests)),
  fault: ({ value }) => notAllowed(value, allowed),
});

function formatTest(name: string): Test {
  const format = formatNamed(name);
  return {
    passes: ofText((text) => format.accepts(text)),
    fault: ({ value }, observed) => formatFault(value, format, String(observed)),
  };
}

function patternTest(pattern: string, { expected, ignoreCase }: Tests): Test {
  const matcher = new RegExp(pattern, ignoreCase ? "i" : "");
  return { passes: ofText((text) => matcher.test(text)), fault: must(`must be ${expected}`) };
}

function boundTest(bound: number | string, name: "atLeast" | "atMost", { min, max }: Tests): Test {
  const { relation, words } = COMPARISONS[name];
  return {
    passes: ({ observed }) => observed !== null && relation(observed, bound),
    fault:
      typeof bound === "number"
        ? ({ value }) => boundsFault(value, min as number | undefined, max as number | undefined)
        : must(`must ${words} ${bound}`),
  };
}

/** With nothing set to compare with, the answer is unknown. A value is never compared with itself. */
function comparisonTest(name: ComparisonName, subject: string, tests: Tests): Test {
  const { relation, words, anyWillDo } = COMPARISONS[name];
  return {
    passes({ observed, value }, scope) {
      const isItself = (other?: Value): boolean =>
        other !== undefined && other.source === value?.source && samePath(other.path, value.path);
      const others = subjectValues(subject, scope)
        .filter((other) => !isItself(other))
        .map((other) => inEffect(other, scope))
        .filter((other) => other !== null);
      if (observed === null || others.length === 0) return undefined;
      return (anyWillDo ? anyHolds : allHold)(others, (other) =>
        other === undefined ? undefined : relation(folded(observed, tests), folded(other, tests)),
      );
    },
    fault: (scope) => ({ message: `${scope.value.name} must ${words} ${subjectName(subject, scope)}.` }),
  };
}

const given = <T>(stated: T | undefined, make: (stated: T) => Test): Test[] =>
  stated === undefined ? [] : [make(stated)];

/** In the order in which they speak. */
const testsIn = memoizeOn((tests: Tests): Test[] => [
  ...given(tests.oneOf, (allowed) => oneOfTest(allowed, tests)),
  ...given(tests.minLength, (least) => ({
    passes: ofText(({ length }) => length >= least),
    fault: must(`needs at least ${counted(least, "character")}`),
  })),
  ...given(tests.maxLength, (most) => ({
    passes: ofText(({ length }) => length <= most),
    fault: must(`may have at most ${counted(most, "character")}`),
  })),
  ...given(tests.format, formatTest),
  ...given(tests.pattern, (pattern) => patternTest(pattern, tests)),
  ...given(tests.min, (bound) => boundTest(bound, "atLeast", tests)),
  ...given(tests.max, (bound) => boundTest(bound, "atMost", tests)),
  ...given(tests.minItems, (least) => ({
    passes: ofCount((count) => count >= least),
    fault: must(`needs at least ${counted(least, "item")}`),
  })),
  ...given(tests.maxItems, (most) => ({
    passes: ofCount((count) => count <= most),
    fault: must(`may have at most ${counted(most, "item")}`),
  })),
  ...(Object.keys(COMPARISONS) as ComparisonName[]).flatMap((name) =>
    given(tests[name], (subject) => comparisonTest(name, subject, tests)),
  ),
]);

export const passesTests = (tests: Tests, tested: Tested, scope: Scope): Verdict =>
  allHold(testsIn(tests), (test) => test.passes(tested, scope));

/** The fault of the first test that the scope's value certainly fails. */
export const failedTest = (tests: Tests, observed: Observed, scope: Scope): Fault | undefined =>
  testsIn(tests)
    .find((test) => test.passes({ observed, value: scope.value }, scope) === false)
    ?.fault(scope, observed);
