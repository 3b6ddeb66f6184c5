import { counted } from "../../base/wording";
import type { Finding } from "../../rules/engine/finding";
import type { Span } from "../../syntax/location";

/** A finding, or what a plan says by itself. */
export type Remark = Pick<Finding, "severity" | "message"> & { span: Span };

export const isBlocker = ({ severity }: Remark): boolean => severity === "error";

/** "2 blockers, 1 warning". "No blockers" is said only where all was looked at. */
export function summarize(obstacles: Remark[], isWhole: boolean): string {
  const blockers = obstacles.filter(isBlocker).length;
  const warnings = obstacles.length - blockers;
  const parts = [
    blockers > 0 && counted(blockers, "blocker"),
    warnings > 0 && counted(warnings, "warning"),
    !isWhole && "not fully checked",
  ];
  return parts.filter(Boolean).join(", ") || "no blockers";
}
