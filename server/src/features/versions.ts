import { join } from "node:path";
import type { Minor } from "../base/minors";
import { foldersAbove } from "../base/nearness";
import { dialectOf } from "../catalog/dialects";
import { isProvider, projects } from "../catalog/kinds";
import { providerIds, recentReleasesOf } from "../catalog/providers";
import { clusterApiReleases, kopsReleases } from "../catalog/releases";
import type { SourceFile } from "../workspace/index/source-file";
import { CONFIG_FILES, type Config } from "../workspace/settings/config";
import { type Pins, statedFor } from "../workspace/settings/stated-pins";
import { describeReleases } from "../workspace/settings/target";
import type { Pin } from "../workspace/settings/version-files";
import type { Analysis } from "./analysis";
import { manifestAt } from "./cursor";

/** A place in the repository that states a version, and so outranks the editor's setting. */
interface Statement {
  origin: string;
  path: string;
  line: number;
}

/** What the status bar shows. */
interface VersionStatus {
  summary: string;
  /** A sentence for each version, saying where it came from. */
  origins: string[];
  /** For each version, the setting that chooses it, the key within that setting if it is a mapping, and what it may be, newest first. */
  choices: Array<{ title: string; setting: keyof Config; key?: string; versions: Minor[]; outrankedBy?: Statement }>;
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

function statementOf(
  { workspace }: Analysis,
  file: SourceFile,
  pin: Pin | undefined,
  key: string,
): Statement | undefined {
  if (!pin) return undefined;
  const { origin, version } = pin;
  const isInConfig = CONFIG_FILES.includes(origin);
  const holders = isInConfig
    ? foldersAbove(file.path).map((folder) => workspace.anyFile(join(folder, origin)))
    : [file];
  const word = isInConfig ? key : `=${version}`;
  const holder = holders.find((candidate) => candidate?.text.includes(word));
  return holder && { origin, path: holder.path, line: holder.lines.positionAt(holder.text.indexOf(word)).line };
}

export function versionsAt(analysis: Analysis, file: SourceFile, offset: number): VersionStatus | undefined {
  const { checker, workspace } = analysis;
  const manifest = [manifestAt(file, offset), ...file.manifests].find((candidate) => candidate?.isOurs);
  if (!manifest) return undefined;
  const target = checker.targetOf(manifest);
  const { kubernetes, kubernetesOrigin, pin } = target;
  const { title, pin: pinKey } = dialectOf(manifest);
  const releases = describeReleases(target);
  const key = providerIds().find((id) => id === manifest.schema?.project.id);
  const setting = key ? "providers" : (`${pinKey}Version` as const);
  const [comments, settings] = [statedFor(file, {}), workspace.settings.forFile(file.path)];
  const outranking = (pinIn: (pins: Pins) => Pin | undefined, name: string): Statement | undefined => {
    const inConfig = [pinIn(settings)].find((stated) => CONFIG_FILES.includes(stated?.origin ?? ""));
    return statementOf(analysis, file, pinIn(comments) ?? inConfig, name);
  };
  const assumed = key ? "the recent ones" : "all that fit";
  return {
    summary: kubernetes ? `${releases} · Kubernetes ${kubernetes}` : releases,
    origins: [
      pin ? `${releases}, from ${pin.origin}.` : `${releases}: no release is named, so ${assumed} are considered.`,
      kubernetes ? `Kubernetes ${kubernetes}, from ${kubernetesOrigin}.` : "No Kubernetes version is in view.",
    ],
    choices: [
      {
        title: `${key ? target.tool : title} release`,
        setting,
        key,
        versions: knownVersions(setting, key),
        outrankedBy: outranking((pins) => (key ? pins.providers?.[key] : pins[pinKey]), key ?? setting),
      },
      {
        title: "Kubernetes, where a manifest states none",
        setting: "kubernetesVersion",
        versions: knownVersions("kubernetesVersion"),
        outrankedBy: outranking((pins) => pins.kubernetes, "kubernetesVersion"),
      },
    ],
  };
}
