import { selectsWorkerClass } from "../../model/cluster-api/topology";
import type { Data } from "../../syntax/data";
import type { Value } from "../../syntax/value";
import type { Manifest } from "../../workspace/index/manifest";
import { canonical } from "./settings";
import { rowFor, tableFor } from "./table";

export const CONTROL_PLANE = Symbol("control plane");

/** The control plane, or the name of a class of workers. */
export type ClassPart = typeof CONTROL_PLANE | string;

const TEMPLATE_SPEC = "/spec/template/spec/";

function replacesMachines(patch: Value, kind: string): boolean {
  const pointer = patch.child("path").string ?? "";
  if (!pointer.startsWith(TEMPLATE_SPEC)) return false;
  if (kind !== "KubeadmControlPlaneTemplate") return /(?:Machine|Config)Template$/.test(kind);
  const row = rowFor(tableFor("cluster-api", "KubeadmControlPlane"), [
    "spec",
    ...pointer.slice(TEMPLATE_SPEC.length).split("/"),
  ]);
  return row?.effect === "replace" && !row.when;
}

/** The parts of a class whose machines are replaced when one of a definition's `jsonPatches` gives another result. */
export function partsPatchedBy(patch: Value): ClassPart[] {
  const selector = patch.parent?.parent?.child("selector");
  if (!selector || !replacesMachines(patch, selector.child("kind").string ?? "")) return [];
  const workers = patch.root
    .child("spec", "workers", "machineDeployments")
    .children.flatMap((item) => item.child("class").text ?? []);
  return [
    ...(selector.child("matchResources", "controlPlane").boolean ? ([CONTROL_PLANE] as const) : []),
    ...workers.filter((name) => selectsWorkerClass(selector, "machineDeploymentClass", name)),
  ];
}

export const jsonPatchesIn = (group: Value): Value[] =>
  group.child("definitions").children.flatMap((definition) => definition.child("jsonPatches").children);

const dataAt = (data: Data | undefined, keys: string[]): Data | undefined =>
  keys.reduce((inner, key) => (inner as Record<string, Data> | undefined)?.[key], data);

/** The parts of a class with a patch that reads something that differs between two values of a variable. */
export function partsReading(
  clusterClass: Manifest,
  variable: string,
  old: Data | undefined,
  current: Data | undefined,
): ClassPart[] {
  const readsChange = (template: string): boolean =>
    Array.from(template.matchAll(/(?<![\w)])\.(\w+(?:\.\w+)*)/g), ([, path = ""]) => path.split(".")).some(
      ([name, ...keys]) => name === variable && canonical(dataAt(old, keys)) !== canonical(dataAt(current, keys)),
    );
  const actionsOf = (value: Value): string => value.text?.match(/\{\{.*?\}\}/gs)?.join(" ") ?? "";
  return clusterClass.root.child("spec", "patches").children.flatMap((group) =>
    jsonPatchesIn(group)
      .filter((patch) => {
        const source = patch.child("valueFrom");
        return readsChange(
          `${actionsOf(group.child("enabledIf"))} ${actionsOf(source.child("template"))} .${source.child("variable").text ?? ""}`,
        );
      })
      .flatMap(partsPatchedBy),
  );
}
