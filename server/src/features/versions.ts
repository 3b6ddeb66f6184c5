import type { Minor } from "../base/minors";
import { dialectOf } from "../catalog/dialects";
import { isProvider, projects } from "../catalog/kinds";
import { providerIds, recentReleasesOf } from "../catalog/providers";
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
  /** For each version, the setting that chooses it, the key within that setting if it is a mapping, and what it may be, newest first. */
  choices: Array<{ title: string; setting: keyof Config; key?: string; versions: Minor[] }>;
}

const OFFERED_RELEASES = 10;

/** What a version setting may be, newest first. Each kOps release is numbered after the Kubernetes that it brings. */
export function knownVersions(setting: string, key?: string): Minor[] {
  const provider = setting === "providers" && projects().find((it) => it.id === key && isProvider(it));
  if (provider) return recentReleasesOf(provider, OFFERED_RELEASES).reverse();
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
  const key = providerIds().find((id) => id === manifest.schema?.project.id);
  const setting = key ? "providers" : (`${pinKey}Version` as const);
  const assumed = key ? "the recent ones" : "all that fit";
  return {
    summary: kubernetes ? `${releases} · Kubernetes ${kubernetes}` : releases,
    origins: [
      pin ? `${releases}, from ${pin.origin}.` : `${releases}: no release is named, so ${assumed} are considered.`,
      kubernetes ? `Kubernetes ${kubernetes}, from ${kubernetesOrigin}.` : "No Kubernetes version is in view.",
    ],
    choices: [
      { title: `${key ? target.tool : title} release`, setting, key, versions: knownVersions(setting, key) },
      {
        title: "Kubernetes, where a manifest states none",
        setting: "kubernetesVersion",
        versions: knownVersions("kubernetesVersion"),
      },
    ],
  };
}
