import { atLeast, differs, kops, manualFix, quote, revert, set } from "../../../api";
import { defineEditRule, kopsMoveOf, revertVersion } from "../edit-rule";
import { kopsDefaultClass, MANAGE, managesClasses, twoDefaultsEffect } from "./storage-classes";

const SWITCHES = [MANAGE, "spec.cloudConfig.openstack.blockStorage.createStorageClass"];
const DRIVER = "spec.cloudConfig.awsEBSCSIDriver.enabled";

export const storageClassChange = defineEditRule({
  id: "kops/storage-class-change",
  severity: "warning",
  summary: "An edit makes kOps install a new default StorageClass.",
  why: "kOps's default class changed with releases 1.17 and 1.22 on AWS and 1.29 on GCE, and comes back when manageStorageClasses is switched on. Any other class that is marked as the default stays so, and the cluster has two.",
  steps: [
    "List the classes with kubectl get storageclass, and decide which one should be the default.",
    'Either set the default annotation of the others to "false", or set cloudConfig.manageStorageClasses: false.',
  ],
  link: "https://github.com/kubernetes/kops/issues/9336",
  example: { before: "spec.kubernetesVersion: 1.16.9", bad: "spec.kubernetesVersion: 1.17.6" },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report, target }) {
    const releases = kopsMoveOf(edit, target);
    const from = kopsDefaultClass(edit.old, releases.from, edit.oldTarget?.kubernetes);
    const to = kopsDefaultClass(edit.now, releases.to, target.kubernetes);
    const managed = managesClasses(edit.old);
    if (!to || !managesClasses(edit.now) || managed === undefined || (managed && (!from || from === to))) return;
    const edited = (managed ? [DRIVER] : SWITCHES).map(edit.field).find(differs);
    if (!edited && !managed) return;
    const cause = edited ?? edit.field("spec.kubernetesVersion");

    const what = managed
      ? `kOps's default StorageClass changes from ${quote(from)} to ${quote(to)}`
      : `${cause.now.name} was false. kOps now installs ${quote(to)} as the default StorageClass`;
    const optOut = manualFix("Set manageStorageClasses to false", set(edit.now.get(MANAGE), false));
    report({
      at: cause.now,
      change: [managed && from, to],
      fixes: [
        ...(managed && atLeast(releases.to, "1.20") ? [optOut] : []),
        ...(edited ? [revert(edited)] : revertVersion(edit)),
      ],
      message: `${what}, and with two defaults ${twoDefaultsEffect(target.kubernetes)}. Check that just one is left.`,
    });
  },
});
