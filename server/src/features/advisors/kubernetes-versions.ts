import { dirname } from "node:path";
import { addMinors, atLeast, type Minor, minorOf } from "../../base/minors";
import { clusterApiReleases, kopsReleases } from "../../catalog/releases";
import { samePath } from "../../syntax/path";
import { manifestOf } from "../../workspace/index/manifest";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import type { Advisor, Choice, Surroundings } from "./advisor";

interface Support {
  tool: string;
  oldest?: Minor;
  newest: Minor;
}

/** Of the pinned release, or else the newest. The version being typed must not narrow that. */
function supportFor({ manifest, target: { pin, release } }: Surroundings): Support | undefined {
  const pinned = pin && release;
  if (manifest.isKops) {
    const kops = kopsReleases().findLast((entry) => (pinned ? entry.release === pinned : !entry.prerelease));
    return kops && { tool: `kOps ${kops.release}`, oldest: kops.oldestKubernetes, newest: kops.release };
  }
  const own = manifest.schema?.project.id === "cluster-api" && pinned;
  const core = clusterApiReleases().findLast((entry) => !own || entry.release === own);
  return core && { tool: `Cluster API ${core.release}`, oldest: core.oldestKubernetes, newest: core.newestKubernetes };
}

/** The data knows minors only, and each has a patch 0. */
function supportedVersions(around: Surroundings): Choice[] {
  const support = supportFor(around);
  if (!support) return [];
  const { tool, newest, oldest = newest } = support;
  const prefix = around.manifest.isKops ? "" : "v";
  const choices: Choice[] = [];
  for (let minor = newest; atLeast(minor, oldest); minor = addMinors(minor, -1)) {
    choices.push({ text: `${prefix}${minor}.0`, detail: `supported by ${tool}; raise the patch number` });
  }
  return choices;
}

/** Offers the versions that the folder's other objects run, then the supported ones, newest first. */
export const kubernetesVersions: Advisor = {
  values(value, around) {
    const field = versionFieldOf(manifestOf(value));
    if (!field || !samePath(field.path, value.path)) return [];
    const { manifest, workspace } = around;
    const used = workspace
      .inFolder(dirname(manifest.path))
      .filter((other) => other !== manifest && other.isKops === manifest.isKops)
      .flatMap((other) => {
        const text = versionFieldOf(other)?.string;
        return text && minorOf(text) ? { text, detail: `as in ${other.title}` } : [];
      });
    return [...used, ...supportedVersions(around)];
  },
};
