import type { Minor } from "../../base/minors";
import { quote } from "../../base/wording";
import { kindOfNamesIn } from "../../catalog/kubernetes";
import { type Span, spanOf } from "../../syntax/location";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { looksOurs, type SourceFile } from "../../workspace/index/source-file";
import type { View } from "../../workspace/index/view";
import { versionFieldOf } from "../../workspace/relations/kubernetes-version";
import { referencesOf } from "../../workspace/relations/references";
import { resolve } from "../../workspace/relations/relations";
import { roleOf } from "../kops/effective";
import { blocksOf, configuresComponents, isClusterClass, isUnread } from "../kubernetes/blocks";
import { settingsOf } from "../kubernetes/settings";
import { layersOf, type Track } from "./tracks";

/** Something that an upgrade affects and that could not be looked at, with what would let it be. */
export interface Gap {
  at: Span;
  message: string;
  /** The text does not parse, as while it is typed. */
  isBroken?: boolean;
}

const gap = (at: Value, message: string): Gap => ({ at: spanOf(at.nearestWritten), message });

const CONFIGURES_KUBERNETES = /(?:ControlPlane|Config)(?:Template)?$/;
const SHAPES_MACHINES = /^ClusterClass$|Machine(?:Pool)?Template$|MachinePool$/;

function outOfView(view: View, member: Manifest): Gap[] {
  return referencesOf(member).flatMap((reference) => {
    const { at, kind, name } = reference;
    const isConfig = CONFIGURES_KUBERNETES.test(kind);
    if (!isConfig && !SHAPES_MACHINES.test(kind)) return [];
    const found = resolve(view, member, reference);
    if (found)
      return isConfig && !found.schema
        ? gap(at, `The settings of a ${kind} are not known, so ${quote(name)} was not checked. Check it by hand.`)
        : [];
    const unchecked = kind === "ClusterClass" ? "it and its templates" : "it";
    return gap(
      at,
      `${kind} ${quote(name)} is not among the files, or is there more than once, so ${unchecked} could not be checked. Add its file to the paths.`,
    );
  });
}

/** A kOps cluster's images and much of its kubelet settings are in its groups. */
function missingGroups({ leader, members }: Track): Gap[] {
  if (!leader.isKops || leader.kind !== "Cluster") return [];
  const groups = [...members].filter(({ kind }) => kind === "InstanceGroup");
  if (groups.some((group) => (roleOf(group) ?? "ControlPlane") === "ControlPlane")) return [];
  const missing = groups.length > 0 ? "control-plane groups" : "instance groups";
  const message = `The cluster's ${missing} are not among the files, so their images and settings could not be checked. Add their files to the paths.`;
  return [gap(leader.get("metadata.name"), message)];
}

/** The places where a placeholder or a patch decides which flags, gates or plugins a component gets. */
function undecidedSettings(member: Manifest, release: Minor): Value[] {
  const blocks = blocksOf(member).flatMap(({ at }) => (at.isComplete || isUnread(at) ? [] : at));
  const lists = settingsOf(member, release).flatMap(({ name, value }) =>
    kindOfNamesIn(name) && (value.isUnknown || (value.children.length > 0 && !value.isComplete)) ? value : [],
  );
  return [...blocks, ...lists];
}

/** For an object that a class makes. */
export const undecidedIn = (made: Manifest, release: Minor): Gap[] =>
  undecidedSettings(made, release).map((at) =>
    gap(
      at,
      `A variable or a placeholder decides ${at.fullName} of the ${made.kind}, so it could not be checked. Plan the upgrade of a Cluster that gives its value.`,
    ),
  );

function hiddenIn(view: View, member: Manifest, release: Minor): Gap[] {
  const { document, path, title, partial, root } = member;
  const advice = "Render it, and plan the upgrade of the result.";
  const [tag] = document.structural;
  if (tag) {
    const at = { path, document, start: tag.start, end: tag.end };
    return [{ at, message: `A template decides part of ${title}, so not all of it could be checked. ${advice}` }];
  }
  const hasLayers = layersOf(view, member).length > 0;
  if (partial) return hasLayers ? [] : [gap(root, `This patches ${title}, which is not among the files. ${advice}`)];
  // A field that only a patch decides is no gap if the patches are in view, since they are checked themselves.
  const hidden = undecidedSettings(member, release).find(
    ({ isWritten, isUnknown }) => !hasLayers || (isWritten && isUnknown),
  );
  return hidden
    ? [gap(hidden, `A placeholder or a patch decides ${hidden.fullName}, so it could not be checked. ${advice}`)]
    : [];
}

const HOLDS_SETTINGS = /(?:args|arguments|flags|gates|patches)$/i;

function settingsUnder(value: Value): Value[] {
  return value.children.flatMap((child) => (HOLDS_SETTINGS.test(String(child.key)) ? child : settingsUnder(child)));
}

/** Some providers hand on arguments in their own ways, which no rule reads. */
function foreignSettings(member: Manifest): Gap[] {
  if (!member.schema || !CONFIGURES_KUBERNETES.test(member.kind) || configuresComponents(member)) return [];
  return settingsUnder(member.root.child("spec")).map((at) =>
    gap(at, `What a ${member.kind} does with ${at.name} is not known, so it was not checked. Check it by hand.`),
  );
}

/** For a class that could not be applied. */
export function unappliedPatches(member: Manifest): Gap[] {
  const patches = member.get("spec.patches");
  if (!isClusterClass(member) || patches.isAbsent) return [];
  const message = `${member.title} could not be applied, so what its patches write was not checked. Render it and its Cluster, and plan the upgrade of the result.`;
  return [gap(patches, message)];
}

/** The documents of a file that are ours, or may be, and that cannot be read whole. */
export function unreadIn({ path, parts, isOurs }: SourceFile): Gap[] {
  return parts.flatMap(({ document, manifests }): Gap | Gap[] => {
    const [problem] = document.problems;
    const isForeign = manifests.length > 0 && manifests.every((one) => !one.isOurs && one.apiVersion !== "");
    if (problem && (looksOurs(document.text) || (isOurs && !isForeign))) {
      const message =
        "This document cannot be read whole, so it was not checked. Mend what `cluster-yaml check` reports here.";
      return { at: { path, document, start: problem.start, end: problem.end }, message, isBroken: true };
    }
    return manifests
      .filter(({ isKops, schema }) => isKops && !schema)
      .map(({ root }) => gap(root, "kOps has no such kind or API version, so this was not checked. Mend its header."));
  });
}

/** For an object whose version is not known, so that no step can be planned for it. */
export function versionGap(leader: Manifest): Gap {
  const field = versionFieldOf(leader);
  const cause = field?.text !== undefined ? "cannot be read" : "is not stated";
  return gap(
    field ?? leader.root,
    `The Kubernetes version of ${leader.title} ${cause}, so it was not checked. Give kubernetesVersion in .cluster-yaml.yaml.`,
  );
}

/**
 * The objects that a track names but are not in view, and the settings that cannot be read. `releaseOf` gives the
 * release of an object's tool.
 */
export function gapsIn(view: View, track: Track, releaseOf: (member: Manifest) => Minor): Gap[] {
  const readable = [...track.members].filter(({ document }) => document.problems.length === 0);
  return [
    ...missingGroups(track),
    ...readable.flatMap((member) => [
      ...outOfView(view, member),
      ...hiddenIn(view, member, releaseOf(member)),
      ...foreignSettings(member),
    ]),
  ];
}
