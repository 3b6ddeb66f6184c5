import { own } from "../../catalog/data";
import {
  flagOf,
  flagsOf,
  isAvailable,
  isTooNew,
  type Lifetime,
  NOUNS,
  namesOfKind,
  usualFlagName,
} from "../../catalog/kubernetes";
import type { Minor } from "../../catalog/minors";
import { closest } from "../../catalog/similar";
import { remove } from "../../manifest/edits/edit";
import type { Manifest } from "../../workspace/manifest";
import { defineRule, manualFix, unsafeFix } from "../rule";
import { didYouMean, quote, sentences } from "../wording";
import { configuresComponents } from "./blocks";
import { type Mention, mentionsOf } from "./mentions";
import { type Setting, settingsOf } from "./settings";

/** A flag, gate, plugin or API version, with the table that may know it. */
interface Name extends Omit<Mention, "kind" | "state"> {
  noun: string;
  table: () => Record<string, Lifetime>;
}

function flagName(setting: Setting): Name {
  const { component, name, place, whole } = setting;
  return {
    name,
    known: usualFlagName(name),
    noun: "flag",
    reader: component,
    lifetime: flagOf(component, name),
    table: () => flagsOf(component),
    place,
    setting,
    removal: () => remove(whole),
    renaming: (next) => setting.renaming(next),
  };
}

const namesIn = (manifest: Manifest, release: Minor): Name[] => [
  ...settingsOf(manifest, release)
    .filter(({ isFlag }) => isFlag)
    .map(flagName),
  ...mentionsOf(manifest, release).map((mention) => ({
    ...mention,
    noun: NOUNS[mention.kind],
    table: () => namesOfKind(mention.kind),
  })),
];

/** The API server takes these in `--runtime-config` without looking them up among its own groups. */
const UNCHECKED_API = /^(?:api|apiextensions\.k8s\.io|apiregistration\.k8s\.io)\/|^\/?v1(?:\/|$)/;

const isField = ({ noun, setting }: Name): boolean => noun === "flag" && setting?.isField === true;

export const misspeltName = defineRule({
  id: "kubernetes/misspelt-name",
  severity: "warning",
  summary: "A flag, feature gate, admission plugin or API version is unknown, and close to a known one.",
  why: "A component exits at start when it meets a name that it does not know. The list of names may have gaps, so only a near miss is reported, and as a warning.",
  link: "https://github.com/kubernetes/kops/issues/17252",
  appliesTo: configuresComponents,

  check(manifest, { report, target }) {
    const { kubernetes } = target;
    for (const entry of namesIn(manifest, target.release)) {
      const { name, known, noun, reader, lifetime, place, setting } = entry;
      if (lifetime || isField(entry) || UNCHECKED_API.test(known)) continue;
      const table = entry.table();
      const candidates = Object.keys(table).filter(
        (other) => !kubernetes || isAvailable(table[other] ?? {}, kubernetes),
      );
      const bare = known.replace(/^-+/, "");
      const likely = own(table, bare) ? bare : closest(known, candidates, Math.min(2, Math.floor(known.length / 5)));
      if (!likely) continue;
      report({
        ...place,
        severity: target.newerKubernetes ? "info" : "warning",
        message: `${reader} has no known ${noun} ${quote(name)}, and fails on one that it does not know.${didYouMean(likely)}`,
        releases: setting?.releases,
        fixes: [unsafeFix(`Use ${quote(likely)}`, entry.renaming(likely + name.slice(known.length)))],
      });
    }
  },
});

export const newerName = defineRule({
  id: "kubernetes/newer-name",
  severity: "warning",
  summary: "A flag, feature gate, admission plugin or API version arrives in a later version of Kubernetes.",
  why: "A component exits at start when it meets a name that it does not know yet. Patch releases sometimes gain a name from a later minor, so this is a warning.",
  link: "https://github.com/kubernetes/kops/issues/17252",
  appliesTo: configuresComponents,

  check(manifest, { report, target: { kubernetes, release } }) {
    if (!kubernetes) return;
    for (const entry of namesIn(manifest, release)) {
      const { name, noun, reader, lifetime, place, setting } = entry;
      if (!lifetime || !isTooNew(lifetime, kubernetes) || (isField(entry) && place.at.isUnknown)) continue;
      const written = isField(entry) ? place.at.name : name;
      const subject = isField(entry) ? `${written} sets the flag --${name}, which` : `The ${noun} ${name}`;
      const arrival = `${lifetime.addedAfter ? "by" : "in"} Kubernetes ${lifetime.added}`;
      report({
        ...place,
        message: sentences(
          `${subject} arrives ${arrival}, so ${reader} ${kubernetes} is likely to fail on it.`,
          "Remove it until the cluster is upgraded.",
          noun === NOUNS.gate && lifetime.note,
        ),
        releases: setting?.releases,
        fixes: [manualFix(`Remove ${written}`, entry.removal())],
      });
    }
  },
});
