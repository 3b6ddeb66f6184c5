import type { Finding } from "../../rules/engine/finding";
import type { Fix } from "../../rules/engine/rule";
import type { Analysis } from "../analysis";
import { todaysFindings } from "../writing/fix-all";
import { forSharedText } from "../writing/shared-text";

export const fieldOf = ({ value, span }: Finding): string =>
  `${span.path} ${value?.root.get("metadata.name").text} ${value?.path.filter((step) => typeof step === "string").join()}`;

/**
 * An obstacle with its fixes judged by the versions that run today, since the cluster gets them before any step. A rule
 * says from which Kubernetes a fix is safe, or else has to offer the same fix today.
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
