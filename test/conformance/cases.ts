import { readFileSync } from "node:fs";
import { join } from "node:path";

export const SUITES = [
  "kops",
  "kops-late",
  "cluster-api",
  "components",
  "contents",
  "incidents",
  "cluster-api-reports",
  "kops-reports",
  "topology",
];

function textOf(suite, { base, edits }) {
  const lines = readFileSync(join(__dirname, suite, "bases", base), "utf8").split(/(?<=\n)/);
  for (const [line, dropped, inserted] of edits.toReversed()) lines.splice(line - 1, dropped, inserted);
  return lines.join("");
}

/** The cases of a suite, each with its `text` and, if it has a baseline, `beforeText`. */
export const casesOf = (suite) =>
  readFileSync(join(__dirname, suite, "cases.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row))
    .map((row) => ({ ...row, text: textOf(suite, row), beforeText: row.before && textOf(suite, row.before) }));
