import { splice } from "../../../../manifest/edits/edit";
import { counterpartOf } from "../../../../workspace/baseline";
import type { Manifest } from "../../../../workspace/manifest";
import { clusterOf, isClusterInView, membersOf } from "../../../../workspace/membership";
import { inOrder } from "../../../../workspace/relations";
import { aboutChange } from "../../../changes";
import { type Context, defineRule, type Fix, kops, manualFix } from "../../../rule";
import { quote } from "../../../wording";
import { roleOf } from "../../effective";
import { editBetween } from "../edit-rule";

const KIND = "InstanceGroup";

interface Groups {
  current: Manifest[];
  earlier: Manifest[];
  /** The object that reports a group which has gone without a successor. */
  keeper: Manifest | undefined;
}

/** The groups of an object's cluster or, where the Cluster is not in view, those of its own file. */
function groupsAround(manifest: Manifest, { workspace, before }: Context): Groups {
  const cluster = clusterOf(workspace, manifest);
  if (cluster) {
    const old = counterpartOf(cluster, workspace, before);
    const earlier = old ? membersOf(before, old, KIND) : [];
    return { current: earlier.length > 0 ? membersOf(workspace, cluster, KIND) : [], earlier, keeper: cluster };
  }
  const isSibling = (other: Manifest): boolean => other.kind === KIND && other.clusterName === manifest.clusterName;
  const earlier = before.inFile(manifest.path).filter(isSibling);
  const current = earlier.length > 0 ? workspace.inFile(manifest.path).filter(isSibling) : [];
  return { current, earlier, keeper: inOrder(current)[0] };
}

/** A group that is half typed, or has only lost its label, is still there. */
function isGone(old: Manifest, { workspace, before }: Context): boolean {
  if (old.partial || !old.get("metadata.name").string || counterpartOf(old, before, workspace)) return false;
  const mayBeIt = (other: Manifest): boolean =>
    other.document.problems.length > 0 ||
    (other.isKops && other.kind !== "Cluster" && (!other.get("metadata.name").string || other.name === old.name));
  return !workspace.inFile(old.path).some(mayBeIt);
}

/** Pairs each group that has gone with a new one of its role, if there is one left. */
function successorsOf({ current, earlier }: Groups, context: Context): Map<Manifest, Manifest | undefined> {
  const names = new Set(current.map(({ name }) => name));
  const gone = earlier.filter((old) => !names.has(old.name) && isGone(old, context));
  const oldNames = new Set(earlier.map(({ name }) => name));
  const successors = new Map<Manifest, Manifest | undefined>(gone.map((old) => [old, undefined]));
  for (const fresh of current.filter(({ name, partial }) => !partial && !oldNames.has(name))) {
    const alike = gone.filter((old) => !successors.get(old) && roleOf(old) === roleOf(fresh));
    const old = alike.find(({ path }) => path === fresh.path) ?? alike[0];
    if (old) successors.set(old, fresh);
  }
  return successors;
}

/** Puts a document back after that of another object. */
function restoring(old: Manifest, { path, document }: Manifest): Fix[] {
  if (old.base.length > 0) return [];
  const end = document.text.length;
  const separator = `${document.text.endsWith("\n") ? "" : "\n"}${old.document.text.startsWith("---") ? "" : "---\n"}`;
  const text = separator + old.document.text.replace(/\n?$/, "\n");
  return [manualFix(`Restore group ${quote(old.name)}`, splice({ path, document, start: end, end }, text))];
}

const ADVICE = "kops replace never deletes, so the old group keeps running until you run kops delete instancegroup.";

export const groupRemoved = defineRule({
  id: "kops/group-removed",
  severity: "warning",
  summary: "An edit renames or removes an instance group.",
  why: "kops replace only creates and updates. The old group stays in the state store, and its machines keep running with the old settings.",
  steps: [
    "After a rename, update the cluster and wait for the new group's nodes.",
    "Drain the old nodes, and run kops delete instancegroup NAME --yes.",
  ],
  link: "https://github.com/kubernetes/kops/issues/4632",
  watches: { kops: ["InstanceGroup.metadata.name"] },
  appliesTo: kops("Cluster", KIND),

  check(manifest, context) {
    const isKeptGroup = manifest.kind === KIND && context.baseline !== undefined;
    if (isKeptGroup && isClusterInView(context.workspace, manifest)) return;
    const groups = groupsAround(manifest, context);
    for (const [old, successor] of successorsOf(groups, context)) {
      if (successor === manifest) {
        context.report({
          ...aboutChange(editBetween(old, manifest).field("metadata.name")),
          message: `This group takes the place of ${quote(old.name)}. ${ADVICE}`,
        });
      } else if (!successor && groups.keeper === manifest) {
        context.report({
          at: manifest.get("metadata.name"),
          message: `Group ${quote(old.name)} is removed. ${ADVICE}`,
          change: [old.name, null],
          fixes: restoring(old, manifest),
        });
      }
    }
  },
});
