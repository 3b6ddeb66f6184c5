import type { Data } from "../../syntax/data";
import type { Manifest } from "../../workspace/index/manifest";
import { type ClassPart, type PatchWrite, partsSelectedBy, variablesReadBy, writesOf } from "../cluster-api/patches";
import { canonical } from "../diff/settings";
import { rowFor, tableFor } from "./table";

function replacesMachines({ pointer, selector }: PatchWrite): boolean {
  const kind = selector.child("kind").string ?? "";
  if (!pointer.join("/").startsWith("spec/template/spec/")) return false;
  if (kind !== "KubeadmControlPlaneTemplate") return /(?:Machine|Config)Template$/.test(kind);
  const row = rowFor(tableFor("cluster-api", "KubeadmControlPlane"), pointer.slice(2));
  return row?.effect === "replace" && !row.timing;
}

/** The parts of a class whose machines are replaced when an operation of its patches gives another result. */
export const partsPatchedBy = (write: PatchWrite): ClassPart[] =>
  replacesMachines(write) ? partsSelectedBy(write) : [];

const dataAt = (data: Data | undefined, keys: string[]): Data | undefined =>
  keys.reduce((inner, key) => (inner as Record<string, Data> | undefined)?.[key], data);

/** The parts of a class with a patch that reads something that differs between two values of a variable. */
export function partsReading(
  clusterClass: Manifest,
  variable: string,
  old: Data | undefined,
  current: Data | undefined,
): ClassPart[] {
  const isChanged = ([name, ...keys]: string[]): boolean =>
    name === variable && canonical(dataAt(old, keys)) !== canonical(dataAt(current, keys));
  return writesOf(clusterClass)
    .filter((write) => variablesReadBy(write).some(isChanged))
    .flatMap(partsPatchedBy);
}
