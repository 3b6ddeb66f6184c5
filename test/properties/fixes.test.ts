import fc from "fast-check";
import { expect, test } from "vitest";
import { diagnose } from "../../server/src/features/diagnostics";
import { changesOf } from "../../server/src/features/fixes";
import { dataOf } from "../../server/src/syntax/data";
import { entriesAlong } from "../../server/src/syntax/nodes";
import { startsWith } from "../../server/src/syntax/path";
import { lineEnd } from "../../server/src/syntax/text";
import { fixedText } from "../support/fixing";
import { open } from "../support/fixture";
import { faultyManifests, fixtureOf, problemsOf, remarksOf, runs } from "./manifests";

/** What an anchored map or list holds is counted once, where it is written: a fix there is meant for each use. */
function leavesOf(text, node, path = []) {
  if (node.kind === "scalar") return [{ path, data: JSON.stringify(dataOf(text, node)) }];
  return node.entries
    .filter(({ borrowed, node }) => !borrowed || (node.kind === "scalar" && borrowed === "alias"))
    .flatMap(({ key, node }) => leavesOf(text, node, [...path, key]));
}

/** The places that an edit may change. Removing an item shifts its list, and may empty the parents above it. */
function reachOf({ op, at, to, key }) {
  const list = at.findLastIndex((step) => typeof step === "number");
  const own = (op === "remove" || op === "move") && list >= 0 ? at.slice(0, list) : at;
  return [own, ...(to ? [to] : []), ...(op === "rename" ? [[...at.slice(0, -1), key]] : [])];
}

function expectNothingElseChanged(before, after, edits) {
  const reach = edits.flatMap(reachOf);
  const others = ({ text, root }) =>
    (root ? leavesOf(text, root) : [])
      .filter(({ path }) => !reach.some((place) => startsWith(path, place) || startsWith(place, path)))
      .map(({ path, data }) => `${path.join(".")}=${data}`)
      .sort();
  expect(others(after)).toEqual(others(before));

  const replaced = edits.flatMap(({ op, at }) =>
    op === "remove" || op === "set" ? (entriesAlong(before.root, at)[at.length - 1] ?? []) : [],
  );
  const own = replaced.flatMap(({ start, end }) => remarksOf(before.text.slice(start, lineEnd(before.text, end))));
  expect(remarksOf(after.text)).toEqual(
    expect.arrayContaining(remarksOf(before.text).filter((remark) => !own.includes(remark))),
  );
}

test("a fix leaves YAML that parses, changes only what it meant to, keeps other comments and clears its finding", () => {
  let applied = 0;
  fc.assert(
    fc.property(faultyManifests, (manifest) => {
      const { analysis, file } = open(fixtureOf(manifest), { kops: manifest.kops });
      const findings = diagnose(analysis, file);
      const offers = findings.flatMap((finding) =>
        finding.fixes.map((fix) => ({ finding, fix, changes: changesOf(analysis.workspace, fix.edits) })),
      );
      for (const { finding, fix, changes } of offers.filter(({ changes }) => changes)) {
        applied++;
        const fixed = analysis.workspace.setText(file.path, changes[0].text);
        const context = `${finding.rule.id}: ${fix.title}\n${fixed.text}`;
        expect(problemsOf(fixed).length, context).toBeLessThanOrEqual(problemsOf(file).length);
        expect(file.text.includes("\r") ? /(?<!\r)\n/.test(fixed.text) : fixed.text.includes("\r"), context).toBe(
          false,
        );
        const alike = (all) => all.filter(({ rule, message }) => rule === finding.rule && message === finding.message);
        expect(alike(diagnose(analysis, fixed)).length, context).toBeLessThan(alike(findings).length);
        if (fix.edits.some(({ op }) => op === "splice")) continue;
        file.parts.forEach(({ document }, index) => {
          const edits = fix.edits.filter((edit) => edit.document === document);
          expectNothingElseChanged(document, fixed.parts[index].document, edits);
        });
      }
    }),
    runs(200),
  );
  expect(applied).toBeGreaterThan(120);
});

test.each([{ unsafe: false }, { unsafe: true }])("fix-all converges with %j", (options) => {
  fc.assert(
    fc.property(faultyManifests, (manifest) => {
      const { analysis, file } = open(fixtureOf(manifest), { kops: manifest.kops });
      const fixed = analysis.workspace.setText(file.path, fixedText(analysis, file, options));
      expect(fixedText(analysis, fixed, options)).toBe(fixed.text);
    }),
    runs(50),
  );
});
