import { type Minor, within } from "../../base/minors";
import type { Period } from "../../catalog/kops-history";
import type { Target } from "../../workspace/settings/target";

export function coversVersions(period: Period, kind: string, release: Minor, { kubernetes }: Target): boolean {
  const coversKubernetes = !period.kubernetes || (kubernetes !== undefined && within(kubernetes, period.kubernetes));
  return within(release, period) && coversKubernetes && (period.kind ?? kind) === kind;
}
