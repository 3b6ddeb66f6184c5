import type { Finding } from "../../rules/engine/finding";
import type { Fix } from "../../rules/engine/rule";
import type { Analysis } from "../analysis";
import { todaysFindings } from "../writing/fix-all";
import { forSharedText } from "../writing/shared-text";

export const fieldOf = ({ value, span }: Finding): string =>
  `${span.path} ${value?.root.get("metadata.name").text} ${value?.path.filter((step) => typeof step === "string").join()}`;

/**
 * Marks an obstacle's fixes as unsafe unless they are safe on today's versions too, since they are applied before the
 * upgrade. That is so if the rule says from which Kubernetes a fix is safe, or offers the same safe fix today.
 */
export function forToday(analysis: Analysis, obstacle: Finding): Finding {
  const isSafeToday = ({ title }: Fix): boolean =>
    todaysFindings(analysis, obstacle.span.path).some(
      (today) => fieldOf(today) === fieldOf(obstacle) && today.fixes.some((fix) => fix.safe && fix.title === title),
    );
  const fixes = obstacle.fixes.map((fix) =>
    !fix.safe || fix.safeFrom || isSafeToday(fix)
      ? fix
      : { ...fix, safe: false, caveat: "it makes a difference to the release in use" },
  );
  return { ...obstacle, fixes: fixes.map(forSharedText) };
}
