import { describe, expect, test } from "vitest";
import { diagnose } from "../../server/src/features/diagnostics";
import { open } from "../support/fixture";
import { casesOf, SUITES } from "./cases";

describe.each(SUITES)("%s", (suite) => {
  test.each(casesOf(suite))("$name: $verdict", ({ text, beforeText, kops, verdict, lines, why }) => {
    const { analysis, file } = open(text, { kops });
    analysis.workspace.setBaseline(file.path, beforeText);
    const severities = verdict === "accept" || verdict === "reject" ? ["error"] : ["error", "warning"];
    const isPlaced = ({ range: { start } }) =>
      lines.some(([first, last]) => start.line + 1 >= first && start.line < last);
    const counted = diagnose(analysis, file)
      .filter((finding) => severities.includes(finding.severity) && (verdict === "accept" || isPlaced(finding)))
      .map(({ rule, message }) => `${rule.id}: ${message}`);
    if (verdict === "reject" || verdict === "hazard") expect(counted, why).not.toEqual([]);
    else expect(counted, why).toEqual([]);
  });
});
