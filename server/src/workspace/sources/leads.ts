import { isKustomization } from "../kustomize/kustomization";

/** A cheap test, made on every file that is read, for whether an expander should look at it. */
export function isLead(path: string, _text: string): boolean {
  return isKustomization(path);
}
