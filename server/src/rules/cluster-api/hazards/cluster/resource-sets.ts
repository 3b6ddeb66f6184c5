import { rewrite, set } from "../../../../manifest/edits/edit";
import type { Value } from "../../../../manifest/value";
import { counterpartOf } from "../../../../workspace/baseline";
import type { Manifest } from "../../../../workspace/manifest";
import type { View } from "../../../../workspace/object-index";
import { resolve } from "../../../../workspace/relations";
import { fieldOf, undo } from "../../../changes";
import { clusterApi, defineRule, manualFix, unsafeFix } from "../../../rule";
import { quote } from "../../../wording";
import { nextName } from "../templates/copy";
import { differencesIn } from "../templates/differences";

const SECRET_TYPE = "addons.cluster.x-k8s.io/resource-set";
const DATA_FIELDS = ["data", "stringData", "binaryData"];

/** The entries of a set whose ConfigMap or Secret is in view. */
const resourcesOf = (view: View, resourceSet: Manifest): Array<{ entry: Value; resource: Manifest }> =>
  resourceSet.root.each("spec.resources[]").flatMap((entry) => {
    const [kind, name] = [entry.written("kind").string, entry.written("name").text];
    const resource = kind && name ? resolve(view, resourceSet, { kind, name, group: "" }) : undefined;
    return resource ? { entry: entry.written("name"), resource } : [];
  });

export const resourceSetAppliesOnce = defineRule({
  id: "cluster-api/resource-set-applies-once",
  severity: "warning",
  summary: "An edit changes the data behind a ClusterResourceSet that applies it only once.",
  why: "With the default strategy, ApplyOnce, a cluster that already has the resource never gets the new content.",
  steps: [
    "Make a set with strategy: Reconcile under a new name, since the strategy cannot change.",
    "Delete the old set.",
  ],
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/5467",
  watches: { "cluster-api": ["ClusterResourceSet.spec.strategy"] },
  appliesTo: clusterApi("ClusterResourceSet"),

  check(resourceSet, { report, baseline, workspace, before }) {
    const strategy = resourceSet.get("spec.strategy");
    const { name, kind } = resourceSet;
    if (!baseline || name === undefined || strategy.or("ApplyOnce") !== "ApplyOnce") return;
    const applied = new Set(resourcesOf(before, baseline).map(({ resource }) => resource));
    for (const { entry, resource } of resourcesOf(workspace, resourceSet)) {
      const old = counterpartOf(resource, workspace, before);
      if (!old || !applied.has(old)) continue;
      const differences = DATA_FIELDS.flatMap((field) => differencesIn(field, resource, old));
      const [first] = differences;
      if (!first) continue;
      const newName = nextName(workspace, kind, name);
      const states = { now: resource.root, old: old.root };
      report({
        at: entry,
        // The content may be a secret, so the message names only its key.
        message: `${first.now.fullName} of ${resource.title} changes, but with the strategy ApplyOnce the clusters that already have it never get the change. Use a new set with Reconcile.`,
        related: [{ at: first.at, message: "The change." }],
        change: [differences.map(({ texts }) => texts[0]), differences.map(({ texts }) => texts[1])],
        fixes: [
          unsafeFix(
            `Recreate the set as ${quote(newName)} with Reconcile`,
            rewrite(resourceSet.root.written("metadata.name"), name, newName),
            set(strategy, "Reconcile"),
          ),
          manualFix(`Revert ${resource.title}`, ...undo(...differences.map(({ now }) => fieldOf(states, now.path)))),
        ],
      });
    }
  },
});

export const resourceSetSecretType = defineRule({
  id: "cluster-api/resource-set-secret-type",
  severity: "warning",
  summary: "A ClusterResourceSet names a Secret of the wrong type.",
  why: `Both are admitted, but the controller reads only Secrets of the type ${SECRET_TYPE}.`,
  link: "https://github.com/kubernetes-sigs/cluster-api/pull/3107",
  appliesTo: clusterApi("ClusterResourceSet"),

  check(resourceSet, { report, workspace }) {
    for (const { entry, resource } of resourcesOf(workspace, resourceSet)) {
      const type = resource.get("type");
      const actual = type.or("Opaque");
      if (resource.kind !== "Secret" || actual === undefined || actual === SECRET_TYPE) continue;
      report({
        at: entry,
        message: `${resource.title} has the type ${quote(actual)}, so it is never applied. Make it anew with the type ${SECRET_TYPE}.`,
        related: [{ at: type, message: "The Secret." }],
        fixes: [unsafeFix("Set the Secret's type", set(type, SECRET_TYPE))],
      });
    }
  },
});
