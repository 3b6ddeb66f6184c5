import { own, table } from "../../../catalog/data";
import { bundledKinds, bundledSchema, groupOf, type KindSchema, versionOf } from "../../../catalog/kinds";
import { addMinors, atLeast, type Minor, minorOf } from "../../../catalog/minors";
import { clusterApiReleases } from "../../../catalog/releases";
import type { Manifest } from "../../../workspace/manifest";
import type { Target } from "../../../workspace/target";
import { defineRule } from "../../rule";
import { bundledProviderOf } from "../../schema/problems";
import { isCoreKindAt } from "./migration/moves";

/** Removals that upstream has announced and not yet made. */
interface Announcements {
  versions: Record<string, { unservedSince: Minor; plannedFor: string }>;
  kinds: Record<string, { removedIn: Minor; replacement: string }>;
}

const announced = (): Announcements => table("cluster-api/announced-removals");

const LINK = "https://github.com/kubernetes-sigs/cluster-api/blob/v1.14.0/docs/book/src/reference/versions.md";

const appliesTo = ({ schema, isKops }: Manifest): boolean => schema !== undefined && !isKops;

const unservedSince = ({ unservedSince, until }: KindSchema): Minor | undefined =>
  unservedSince ?? (until && addMinors(until, 1));

/** The served version of a kind, if any, that is not deprecated in a release. */
function successorOf({ apiVersion, kind, project }: KindSchema, release: Minor): string | undefined {
  const isCurrent = (other: KindSchema | undefined): boolean =>
    other !== undefined &&
    (!other.since || atLeast(release, other.since)) &&
    [other.deprecatedSince, unservedSince(other)].every((end) => !end || !atLeast(release, end));
  const group = groupOf(apiVersion).replace(/^exp\./, "");
  return bundledKinds()
    .filter((other) => other.project.id === project.id && other.kind === kind && groupOf(other.apiVersion) === group)
    .map((other) => other.apiVersion)
    .filter((other) => isCurrent(bundledSchema(other, kind)))
    .sort()
    .at(-1);
}

const moveTo = (successor: string | undefined): string => (successor ? ` Move to ${successor}.` : "");

/** The announcement that a pinned release, newer than the data, has by now carried out. */
function announcedEnd(manifest: Manifest, { pin }: Target): Minor | undefined {
  if (manifest.schema?.project.id !== "cluster-api" || !manifest.schema.deprecatedSince) return undefined;
  const end =
    own(announced().kinds, manifest.kind)?.removedIn ??
    own(announced().versions, versionOf(manifest.apiVersion))?.unservedSince;
  const release = minorOf(pin?.version);
  return end && release && atLeast(release, end) ? end : undefined;
}

/** With no release stated, the file may be for an old one that serves it, unless its Kubernetes is too new for that. */
const supportsKubernetes = ({ release, kubernetes }: Target): boolean =>
  !kubernetes ||
  clusterApiReleases().some((own) => own.release === release && atLeast(own.newestKubernetes, kubernetes));

export const unservedVersion = defineRule({
  id: "cluster-api/unserved-version",
  severity: "error",
  summary: "The release in use does not serve this API version.",
  why: "The API server refuses an object at a version that its CRD no longer serves, or does not serve yet. For a provider this is a warning, since only one of its releases is bundled and yours may be older.",
  link: LINK,
  supersedes: ["cluster-api/deprecated-version"],
  appliesTo,

  check(manifest, { report, target }) {
    const { schema, kind, apiVersion } = manifest;
    if (!schema) return;
    const at = manifest.get("apiVersion");
    const { tool, release } = target;
    if (schema.since && !atLeast(release, schema.since)) {
      return report({
        at,
        message: `${kind} arrives at ${apiVersion} in ${tool} ${schema.since}, and ${release} is in use.`,
      });
    }
    const [end, planned] = [unservedSince(schema), announcedEnd(manifest, target)];
    if (!end && !planned) return;
    const provider = bundledProviderOf(manifest);
    const newest = schema.project.releases.at(-1) ?? release;
    const advice = moveTo(successorOf(schema, target.pin ? release : newest));
    const what = `${kind} at ${apiVersion}`;
    if (planned) {
      report({
        at,
        severity: "warning",
        tags: ["deprecated"],
        message: `${tool} announced that it stops serving ${what} in ${planned}.${advice}`,
      });
    } else if (provider) {
      report({
        at,
        severity: "warning",
        tags: ["deprecated"],
        message: `${provider} does not serve ${what}.${advice}`,
      });
    } else if (end && (atLeast(release, end) || !target.pin)) {
      const severity = atLeast(release, end) || !supportsKubernetes(target) ? "error" : "warning";
      report({ at, severity, tags: ["deprecated"], message: `${tool} stopped serving ${what} in ${end}.${advice}` });
    }
  },
});

export const deprecatedVersion = defineRule({
  id: "cluster-api/deprecated-version",
  severity: "info",
  summary: "This kind or API version is deprecated.",
  why: "It still works, and a later release stops serving it. Cluster API plans that for v1beta1 of its own kinds in 1.16, in April 2027. Providers number their API versions themselves.",
  steps: [
    'For the core and kubeadm kinds, run "cluster-yaml migrate --write" or use the code action on the apiVersion line.',
  ],
  link: LINK,
  appliesTo,

  check(manifest, { report, target }) {
    const { schema, kind, apiVersion } = manifest;
    if (!schema?.deprecatedSince || !atLeast(target.release, schema.deprecatedSince)) return;
    const at = manifest.get("apiVersion");
    const isCore = schema.project.id === "cluster-api";
    const successor = successorOf(schema, target.release);
    const gone = isCore && !successor ? own(announced().kinds, kind) : undefined;
    if (gone) {
      const message = `${kind} is deprecated, and ${target.tool} plans to remove it in ${gone.removedIn}. ${gone.replacement} replaces it.`;
      return report({ at: manifest.get("kind"), tags: ["deprecated"], message });
    }
    const plan = isCore ? own(announced().versions, versionOf(apiVersion)) : undefined;
    const when = isCore
      ? `since ${target.tool} ${schema.deprecatedSince}`
      : `in ${bundledProviderOf(manifest) ?? "its CRD"}`;
    const end = plan ? `, and is not to be served from ${plan.unservedSince} (${plan.plannedFor})` : "";
    const advice = isCoreKindAt(manifest, "v1beta1")
      ? ' "cluster-yaml migrate" moves it to v1beta2.'
      : moveTo(successor);
    report({ at, tags: ["deprecated"], message: `${kind} at ${apiVersion} is deprecated ${when}${end}.${advice}` });
  },
});
