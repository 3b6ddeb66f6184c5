import { counted } from "../../base/wording";
import type { CheckReport } from "./report";

export function summaryOf({ files, fixedFiles }: CheckReport): string {
  const severities = files.flatMap(({ diagnostics }) => diagnostics.map(({ severity }) => severity));
  const counts = ["error", "warning", "info"].map((name) =>
    counted(severities.filter((severity) => severity === name).length, name),
  );
  const ours = files.filter(({ file, diagnostics }) => file.isOurs || diagnostics.length > 0);
  const fixed = fixedFiles > 0 ? `; fixed ${counted(fixedFiles, "file")}` : "";
  return `${severities.length > 0 ? counts.join(", ") : "No findings"} in ${counted(ours.length, "file")}${fixed}.`;
}
