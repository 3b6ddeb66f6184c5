import type { SourceFile } from "../workspace/source-file";
import { describeReleases } from "../workspace/target";
import type { Analysis } from "./analysis";
import { manifestAt } from "./cursor";

/** What the status bar shows. */
export interface Versions {
  summary: string;
  /** A sentence for each version, saying where it came from. */
  origins: string[];
  /** The setting that chooses the tool's release. */
  setting: "kopsVersion" | "clusterApiVersion";
}

export function versionsAt({ checker }: Analysis, file: SourceFile, offset: number): Versions | undefined {
  const manifest = [manifestAt(file, offset), ...file.manifests].find((candidate) => candidate?.isOurs);
  if (!manifest) return undefined;
  const target = checker.targetOf(manifest);
  const { kubernetes, kubernetesOrigin, pin } = target;
  const releases = describeReleases(target);
  return {
    summary: kubernetes ? `${releases} · Kubernetes ${kubernetes}` : releases,
    origins: [
      pin ? `${releases}, from ${pin.origin}.` : `${releases}: no release is named, so all that fit are considered.`,
      kubernetes ? `Kubernetes ${kubernetes}, from ${kubernetesOrigin}.` : "No Kubernetes version is in view.",
    ],
    setting: manifest.isKops ? "kopsVersion" : "clusterApiVersion",
  };
}
