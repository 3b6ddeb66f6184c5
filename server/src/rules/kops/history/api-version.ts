import {
  defineRule,
  describeRange,
  isKopsObject,
  listed,
  type Minor,
  own,
  type Range,
  safeFix,
  set,
  table,
  within,
} from "../../api";

interface ApiVersion {
  /** The kOps releases that read it. */
  read: Range[];
  advice: string;
  /** A spelling of the same version that every release reads. */
  sameAs?: string;
}

export const apiVersion = defineRule({
  id: "kops/api-version",
  severity: "error",
  summary: "This kOps release does not read the object's API version.",
  why: "kOps dropped v1alpha1 in 1.18, took the group name kops.k8s.io in 1.15, and reads v1alpha3 only in some releases. Where v1alpha1 is still read, this is an info, and the object's fields are not checked.",
  link: "https://github.com/kubernetes/kops/blob/master/docs/releases/1.18-NOTES.md",
  example: { kind: "InstanceGroup", versions: "kops=1.14", bad: "", good: "apiVersion: kops/v1alpha2" },
  supersedes: ["schema/unknown-kind"],
  appliesTo: isKopsObject,

  check(manifest, { report, target }) {
    const at = manifest.get("apiVersion");
    const version = own(table<Record<string, ApiVersion>>("kops/api-versions"), at.string ?? "");
    if (!version) return;
    const { read, advice, sameAs } = version;
    const isUnread = (release: Minor): boolean => !read.some((range) => within(release, range));
    const message = `Only kOps ${listed(read.map(describeRange), "and")} can read ${at.string}. ${advice}`;
    if (isUnread(target.release)) {
      report({ at, message, releases: isUnread, fixes: sameAs ? [safeFix(`Use ${sameAs}`, set(at, sameAs))] : [] });
    } else if (read.every(({ until }) => until)) {
      report({ at, message, severity: "info", tags: ["deprecated"] });
    }
  },
});
