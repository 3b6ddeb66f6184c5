import { expect } from "vitest";
import { diagnose } from "../../server/src/features/diagnostics";
import { changesOf } from "../../server/src/features/fixes";
import { open, parseFixture } from "./fixture";

export { yaml } from "./fixture";

/** With the files that only an expansion reads, such as a chart's values. */
function diagnoseAll(analysis) {
  const { workspace, expansions } = analysis;
  const paths = new Set([...workspace.current.files.keys(), ...expansions.madeFrom().flatMap(({ read }) => [...read])]);
  return [...paths].flatMap((path) => workspace.anyFile(path) ?? []).flatMap((file) => diagnose(analysis, file));
}

/** The findings of all rules, or of `options.rules`, for tests that are driven by a table. */
export const findingsOf = (fixture, options) => diagnoseAll(open(fixture, options).analysis);

const fits = (mark, { span, range: { start, end }, severity, message }) =>
  mark.path === span.path &&
  mark.line === start.line &&
  mark.severity === severity &&
  message.includes(mark.words) &&
  (!mark.columns || (mark.columns[0] === start.character && mark.columns[1] === end.character));

function expectMarked(findings, files) {
  const missing = files.flatMap(({ path, marks }) => marks.map((mark) => ({ ...mark, path })));
  const unmarked = findings.filter((finding) => {
    const index = missing.findIndex((mark) => fits(mark, finding));
    return index < 0 || !missing.splice(index, 1);
  });
  const describe = ({ span, range: { start, end }, severity, message, rule }) =>
    `${span.path} line ${start.line} columns ${start.character}-${end.character} ${rule.id} ${severity}: ${message}`;
  expect({ unmarked: unmarked.map(describe), missing }).toEqual({ unmarked: [], missing: [] });
}

/** Demands exactly the marked findings from a rule, or a list of rules. See `parseFixture` for the marks. */
export function check(rules, fixture, options = {}) {
  const start = () => open(fixture, { ...options, rules: [rules].flat() });
  const { analysis, files } = start();
  const findings = diagnoseAll(analysis);
  expectMarked(findings, files);
  return {
    findings,
    /**
     * Applies a fix, compares every byte, and checks that its finding is gone. `expected` is a fixture with the files
     * that change, or a function from a changed file's old text to its new one. Returns the fix.
     */
    fix: (title, expected) => {
      const { analysis } = start();
      const before = diagnoseAll(analysis);
      expect(before.flatMap(({ fixes }) => fixes.map((fix) => fix.title))).toContain(title);
      const finding = before.find(({ fixes }) => fixes.some((fix) => fix.title === title));
      const fix = finding.fixes.find((candidate) => candidate.title === title);
      const changes = changesOf(analysis.workspace, fix.edits);
      expect(changes, "the fix can be applied").toBeDefined();
      for (const { file, text } of changes) {
        const written = typeof expected === "string" && parseFixture(expected).filter(({ isBaseline }) => !isBaseline);
        const wanted = written
          ? (written.find(({ path }) => path === file.path) ?? written[0]).text
          : expected(file.text);
        expect(text).toBe(wanted);
        analysis.workspace.setText(file.path, text);
      }
      const alike = (all) => all.filter(({ rule, message }) => rule === finding.rule && message === finding.message);
      expect(alike(diagnoseAll(analysis)).length, "the fix clears its finding").toBeLessThan(alike(before).length);
      return fix;
    },
  };
}

export function checkSilent(rules, fixture, options = {}) {
  const findings = findingsOf(fixture, { ...options, rules: [rules].flat() });
  expect(findings.map(({ message }) => message)).toEqual([]);
}
