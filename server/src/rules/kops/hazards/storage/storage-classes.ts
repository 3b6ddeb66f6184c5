import { dirname, sep } from "node:path";
import {
  atLeast,
  cloudOf,
  isKopsObject,
  KOPS_CLUSTER_LABEL,
  type Manifest,
  type Minor,
  own,
  type Range,
  resolve,
  table,
  type Value,
  type View,
  within,
} from "../../../api";

export const MANAGE = "spec.cloudConfig.manageStorageClasses";

interface StorageFacts {
  /** The first row that fits applies. Its range is that of kOps. */
  defaults: Array<Range & { cloud: string; kubernetes?: Range; ebsDriver?: boolean; name: string }>;
  /** The provisioners that work on one cloud only. */
  provisioners: Record<string, string>;
}

const facts = (): StorageFacts => table("kops/storage-classes");

export function managesClasses(cluster: Manifest): boolean | undefined {
  const manage = cluster.get(MANAGE);
  if (!manage.isAbsent || cloudOf(cluster) !== "openstack") return manage.or(true);
  return cluster.get("spec.cloudConfig.openstack.blockStorage.createStorageClass").or(true);
}

/** The class that kOps marks as the default where it manages them. Undefined if none, or if that cannot be known. */
export function kopsDefaultClass(cluster: Manifest, release: Minor, kubernetes = release): string | undefined {
  const cloud = cloudOf(cluster);
  const driver = cluster.get("spec.cloudConfig.awsEBSCSIDriver");
  const hasDriver = driver.isAbsent
    ? atLeast(release, "1.22") && atLeast(kubernetes, "1.22")
    : driver.get("enabled").boolean;
  return facts().defaults.find(
    (row) =>
      row.cloud === cloud &&
      within(release, row) &&
      within(kubernetes, row.kubernetes ?? {}) &&
      (row.ebsDriver === undefined || row.ebsDriver === hasDriver),
  )?.name;
}

export const twoDefaultsEffect = (kubernetes: Minor | undefined): string =>
  kubernetes && !atLeast(kubernetes, "1.26")
    ? "a claim that names no class is refused"
    : "a claim that names no class silently gets whichever was created last";

/** The annotations that make a StorageClass a default. */
export const defaultMarksOf = (storageClass: Manifest): Value[] =>
  ["storageclass.kubernetes.io", "storageclass.beta.kubernetes.io"]
    .map((domain) => storageClass.annotation(`${domain}/is-default-class`))
    .filter(({ string }) => string === "true");

const clustersAmong = (manifests: Manifest[]): Manifest[] =>
  manifests.filter(({ kind, isOurs, partial }) => kind === "Cluster" && isOurs && !partial);

/** The Clusters of the object's own file, or else those of the innermost folder around it that holds any. */
function clustersAround(view: View, { path }: Manifest): Manifest[] {
  const inFile = clustersAmong(view.inFile(path));
  if (inFile.length > 0) return inFile;
  const beside = clustersAmong(view.inFolder(dirname(path)));
  if (beside.length > 0) return beside;
  const all = clustersAmong(view.ofKind("Cluster"));
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const inside = all.filter((cluster) => cluster.path.startsWith(folder + sep));
    if (inside.length > 0) return inside;
  }
  return all;
}

/** The kOps Cluster that a StorageClass is for: the one that its label names, or the only one around it. */
export function clusterOfClass(view: View, storageClass: Manifest): Manifest | undefined {
  const name = storageClass.label(KOPS_CLUSTER_LABEL).text;
  const [cluster, ...others] =
    name === undefined ? clustersAround(view, storageClass) : [resolve(view, storageClass, { kind: "Cluster", name })];
  if (!cluster || !isKopsObject(cluster) || others.length > 0) return undefined;
  const cloud = own(facts().provisioners, storageClass.get("provisioner").string ?? "");
  return cloud === undefined || cloud === cloudOf(cluster) ? cluster : undefined;
}
