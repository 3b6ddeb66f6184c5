import { CONTROL_PLANE_LABEL, type Fix, formats, type Manifest, manualFix, restore, type Value } from "../../../api";

export const EXPIRY_ANNOTATION = "machine.cluster.x-k8s.io/certificates-expiry";

/** The metadata that each kind hands to all its control-plane Machines. */
const SHARED_METADATA: Record<string, string> = {
  KubeadmControlPlane: "spec.machineTemplate.metadata",
  KubeadmControlPlaneTemplate: "spec.template.spec.machineTemplate.metadata",
  Cluster: "spec.topology.controlPlane.metadata",
  ClusterClass: "spec.controlPlane.metadata",
};

export const ANNOTATED_KINDS = ["Machine", "KubeadmConfig", ...Object.keys(SHARED_METADATA)];

/** Undefined on a worker's Machine, where the annotation is not read. */
export function expiryAnnotationOf(manifest: Manifest): Value | undefined {
  if (manifest.kind === "Machine" && !manifest.label(CONTROL_PLANE_LABEL).isWritten) return undefined;
  return manifest.root.written(SHARED_METADATA[manifest.kind] ?? "metadata").child("annotations", EXPIRY_ANNOTATION);
}

/** The moment that an annotation names, if the controller can read it. */
export const momentOf = ({ string }: Value): number | undefined =>
  string !== undefined && formats["date-time"]?.accepts(string) ? Date.parse(string) : undefined;

/** Puts back the baseline's date, if it had a valid one that differs. */
export function restoreFixes(now: Value, baseline: Manifest | undefined): Fix[] {
  const old = baseline && expiryAnnotationOf(baseline);
  if (!old || momentOf(old) === undefined || momentOf(old) === momentOf(now)) return [];
  return [manualFix("Restore the certificates-expiry annotation", restore(now, old))];
}
