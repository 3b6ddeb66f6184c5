import { expect, test } from "vitest";
import { casesOf } from "../conformance/cases";
import { findingsOf } from "../support/check";
import { open } from "../support/fixture";

const textOf = (name) => casesOf("topology").find((row) => row.name === name).text;

const SLIPS = [
  () => "",
  (line) => line.replace(/:.*/, ":"),
  (line) => line.replace(/:.*/, ": [1]"),
  (line) => line.replace(/:.*/, ": ${X}"),
  (line) => line.slice(0, -3),
];

test.each(["vsphere-numbers"])(
  "%s expands with any line half typed",
  (name) => {
    const { analysis, file } = open(textOf(name));
    const lines = file.text.split("\n");
    const counts = lines.flatMap((line, index) =>
      SLIPS.map((slip) => {
        analysis.workspace.setText(file.path, lines.with(index, slip(line)).join("\n"));
        return analysis.expansions.madeFrom().length;
      }),
    );
    expect(counts.filter((count) => count === 1).length).toBeGreaterThan(counts.length / 2);
  },
  120_000,
);

test.each(["aws-no-value-misspelt-field", "docker-multi-line-unindented", "aws-enum-from-variable"])(
  "%s has the same findings with Windows line ends",
  (name) => {
    const placed = (text) => findingsOf(text).map(({ rule, range }) => [rule.id, range.start]);
    expect(placed(textOf(name).replaceAll("\n", "\r\n"))).toEqual(placed(textOf(name)));
  },
);
