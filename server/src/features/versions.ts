import type { Minor } from "../base/minors";
import { dialectOf } from "../catalog/dialects";
import { clusterApiReleases, kopsReleases } from "../catalog/releases";
import type { SourceFile } from "../workspace/index/source-file";
import type { Config } from "../workspace/settings/config";
import { describeReleases } from "../workspace/settings/target";
import type { Analysis } from "./analysis";
import { manifestAt } from "./cursor";

/** What the status bar shows. */
interface Versions {
  summary: string;
  /** A sentence for each version, saying where it came from. */
  origins: string[];
  /** For each version, the setting that chooses it and what it may be, newest first. */
  choices: Array<{ title: string; setting: keyof Config; versions: Minor[] }>;
}

/** What a version setting may be, newest first. Each kOps release is numbered after the Kubernetes that it brings. */
export function knownVersions(setting: string): Minor[] {
  if (!setting.endsWith("Version")) return [];
  const releases = setting === "clusterApiVersion" ? clusterApiReleases() : kopsReleases();
  return releases.map(({ release }) => release).reverse();
}

export function versionsAt({ checker }: Analysis, file: SourceFile, offset: number): Versions | undefined {
  const manifest = [manifestAt(file, offset), ...file.manifests].find((candidate) => candidate?.isOurs);
  if (!manifest) return undefined;
  const target = checker.targetOf(manifest);
  const { kubernetes, kubernetesOrigin, pin } = target;
  const { title, pin: pinKey } = dialectOf(manifest);
  const releases = describeReleases(target);
  return {
    summary: kubernetes ? `${releases} · Kubernetes ${kubernetes}` : releases,
    origins: [
      pin ? `${releases}, from ${pin.origin}.` : `${releases}: no release is named, so all that fit are considered.`,
      kubernetes ? `Kubernetes ${kubernetes}, from ${kubernetesOrigin}.` : "No Kubernetes version is in view.",
    ],
    choices: [
      { title: `${title} release`, setting: `${pinKey}Version`, versions: knownVersions(`${pinKey}Version`) },
      {
        title: "Kubernetes, where a manifest states none",
        setting: "kubernetesVersion",
        versions: knownVersions("kubernetesVersion"),
      },
    ],
  };
}
