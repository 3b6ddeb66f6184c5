import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findingsFrom } from "../support/built";

const FOLDER = join(__dirname, "recognition");
const cases = readFileSync(join(FOLDER, "verdicts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((row) => JSON.parse(row));

test.each(cases)("$file: $verdict", ({ file, in: inner = "", before, verdict, lines, why }) => {
  const baseline = before ? ["--baseline-file", before] : ["--no-baseline"];
  const severities = verdict === "hazard" ? ["error", "warning"] : ["error"];
  const found = findingsFrom(FOLDER, file, "--allow-empty", ...baseline).filter(({ severity }) =>
    severities.includes(severity),
  );
  const isPlaced = (finding) =>
    finding.file.endsWith(inner) && lines.some(([first, last]) => finding.line >= first && finding.line <= last);
  if (verdict === "accept") expect(found, why).toEqual([]);
  else expect(found.filter(isPlaced), why).not.toEqual([]);
});
