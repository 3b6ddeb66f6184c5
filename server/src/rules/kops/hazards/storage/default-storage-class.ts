import { atLeast, defineRule, oldestRelease, quote, set, unsafeFix } from "../../../api";
import {
  clusterOfClass,
  defaultMarksOf,
  kopsDefaultClass,
  MANAGE,
  managesClasses,
  twoDefaultsEffect,
} from "./storage-classes";

export const defaultStorageClass = defineRule({
  id: "kops/default-storage-class",
  severity: "warning",
  summary: "A StorageClass is marked as the default beside the one that kOps manages.",
  why: "kOps installs a default class unless manageStorageClasses is false, and marks it again whenever it applies its storage add-on. With two defaults, claims that name no class are refused; from Kubernetes 1.26 they get the newer class.",
  steps: [
    'To keep your own default, set cloudConfig.manageStorageClasses: false, update the cluster, and set the annotation on kOps\'s class to "false" by hand.',
    'To keep the default of kOps, set the annotation on your class to "false". Dropping it from the file may leave it on the live object.',
  ],
  link: "https://github.com/kubernetes/kops/issues/9336",
  example: {
    bad: 'spec.kubernetesVersion: 1.33.5\n---\nkind: StorageClass storage.k8s.io/v1\nmetadata: {name: fast, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}',
    good: "spec.cloudConfig.manageStorageClasses: false",
  },
  watches: { kops: ["CloudConfiguration.manageStorageClasses"] },
  appliesTo: ({ kind, group }) => kind === "StorageClass" && group === "storage.k8s.io",

  check(storageClass, context) {
    const marks = defaultMarksOf(storageClass);
    const name = storageClass.get("metadata.name").string;
    const cluster = marks[0] && name ? clusterOfClass(context.workspace, storageClass) : undefined;
    if (!marks[0] || !cluster || !managesClasses(cluster)) return;
    const target = context.targetOf(cluster);
    const managed = kopsDefaultClass(cluster, oldestRelease(target), target.kubernetes);
    if (!managed || managed === name) return;

    const manage = cluster.get(MANAGE);
    const canOptOut = atLeast(target.release, "1.20");
    const unmark = unsafeFix('Set the annotation to "false"', ...marks.map((mark) => set(mark, "false")));
    context.report({
      at: marks[0],
      message: `With two defaults, ${twoDefaultsEffect(target.kubernetes)}: kOps already marks ${quote(managed)} in ${cluster.title}. Set this annotation to "false"${canOptOut ? `, or set ${manage.name}: false and unmark kOps's class` : ""}.`,
      related: [{ at: manage, message: "kOps manages this cluster's StorageClasses." }],
      fixes: canOptOut ? [unsafeFix("Set manageStorageClasses to false", set(manage, false)), unmark] : [unmark],
    });
  },
});
