import { counted } from "../../base/wording";
import type { Finding } from "../../rules/engine/finding";

export const isBlocker = ({ severity }: Finding): boolean => severity === "error";

/** "2 blockers, 1 warning". */
export function summarize(obstacles: Finding[]): string {
  const blockers = obstacles.filter(isBlocker).length;
  const warnings = obstacles.length - blockers;
  const parts = [blockers > 0 && counted(blockers, "blocker"), warnings > 0 && counted(warnings, "warning")];
  return parts.filter(Boolean).join(", ") || "no blockers";
}
