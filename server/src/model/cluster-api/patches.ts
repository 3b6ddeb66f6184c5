// What the patches of a ClusterClass write, as far as their text tells. Nothing here runs a patch.

import { memoizeOn } from "../../base/memoize";
import { parseDocument } from "../../syntax/document";
import type { Node } from "../../syntax/nodes";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import type { View } from "../../workspace/index/view";
import { usersOf } from "../../workspace/relations/relations";

/** One operation of a class's patches. */
export interface PatchWrite {
  /** Its item of `jsonPatches`. */
  at: Value;
  /** Its item of `spec.patches`. */
  group: Value;
  selector: Value;
  op: string | undefined;
  /** The steps of its JSON pointer, as written. None where a placeholder hides it. */
  pointer: string[];
  /** What it writes, unless a variable or a template gives that. */
  value: Value;
  /** It runs for every Cluster of the class. */
  isAlways: boolean;
}

const writesIn = (group: Value): PatchWrite[] =>
  group.child("definitions").children.flatMap((definition) =>
    definition.child("jsonPatches").children.map((at) => ({
      at,
      group,
      selector: definition.child("selector"),
      op: at.child("op").string,
      pointer: at.child("path").string?.split("/").slice(1) ?? [],
      value: at.child("value"),
      isAlways: group.get("enabledIf").isAbsent && !at.isConditional,
    })),
  );

/** In the order in which they run. */
export const writesOf = memoizeOn((clusterClass: Manifest): PatchWrite[] =>
  clusterClass.root.child("spec", "patches").children.flatMap(writesIn),
);

/** The patches that may write anything: those of an extension, and those that a placeholder stands for. */
function opaquePatchesOf({ root }: Manifest): Value[] {
  const patches = root.written("spec.patches");
  return patches.isUnknown ? [patches] : root.all("spec.patches[].external").values;
}

/** The keys and items that an operation certainly writes. */
export const outlineOf = ({ at, value }: PatchWrite): Node | undefined =>
  value.node ?? parseDocument(at.child("valueFrom", "template").text ?? "").root;

/** Whether a class's patches may write a field of a template, judged by whether they mention one of its keys. */
export const mayBePatched = (view: View, template: Manifest, keys: RegExp): boolean =>
  usersOf(view, template)
    .filter(({ kind }) => kind === "ClusterClass")
    .some(
      (clusterClass) =>
        opaquePatchesOf(clusterClass).length > 0 ||
        writesOf(clusterClass).some(({ at }) => keys.test(JSON.stringify(at.data ?? ""))),
    );
