import { dirname } from "node:path";
import {
  type Context,
  defineRule,
  isClusterApiObject,
  likeliestFor,
  type Manifest,
  quote,
  type Reference,
  referencesOf,
  resolve,
  revert,
  samePath,
  sameText,
} from "../../../api";
import { nearMissOf } from "../../unknown-reference";

const isRotated = ({ kind }: Reference): boolean => kind.endsWith("Template") || kind === "ClusterClass";

/** Without list positions, which move when an item is added. */
const fieldOf = ({ at, kind }: Reference): string =>
  `${kind} ${at.path.filter((step) => typeof step === "string").join()}`;

function mayExist(user: Manifest, reference: Reference, isOwn: boolean, { workspace }: Context): boolean {
  // A file that lies beside an overlay without being among its resources is not applied.
  const isBuilt = isOwn && workspace.index.files.get(user.path)?.reading.isExpanded === true;
  const mayBeIt = ({ name, path }: Manifest): boolean =>
    (!isBuilt || path === user.path) &&
    (!name || (name !== reference.name && sameText(name, reference.name) !== false));
  return (
    likeliestFor(workspace, user, reference).some(({ path }) => !isBuilt || path === user.path) ||
    workspace.isBroken(user.path) ||
    workspace.ofKind(reference.kind, dirname(user.path)).some(mayBeIt)
  );
}

export const missingTemplate = defineRule({
  id: "cluster-api/missing-template",
  severity: "warning",
  summary: "An edit points a reference at a template that was never added, or removes one that is still in use.",
  why: "The reference is accepted, but no machine can be made from a template that does not exist. The rollout stalls, and so do scaling and repairs. It is reported only where the earlier template was among the files.",
  steps: [
    "Add the template under its new name.",
    "Point the reference at it.",
    "Remove the old one once the rollout is done.",
  ],
  link: "https://cluster-api.sigs.k8s.io/tasks/updating-machine-templates",
  example: {
    kind: "MachineDeployment",
    before: "spec.template.spec.infrastructureRef.name: workers-1",
    bad: "spec.template.spec.infrastructureRef: {kind: AWSMachineTemplate, name: workers-2}\n---\nkind: AWSMachineTemplate\nmetadata.name: workers-1",
    good: "kind: AWSMachineTemplate\nmetadata.name: workers-2",
  },
  appliesTo: isClusterApiObject,

  check(user, context) {
    const references = user.partial ? [] : referencesOf(user).filter(isRotated);
    const baseline = references.length > 0 ? context.baseline : undefined;
    if (!baseline) return;
    const { workspace, before, report } = context;
    const earlier = referencesOf(baseline);
    for (const reference of references) {
      const { at, kind, name } = reference;
      const alike = earlier.filter((old) => fieldOf(old) === fieldOf(reference));
      const old =
        alike.find((one) => one.name === name) ?? alike.find((one) => samePath(one.at.path, at.path)) ?? alike[0];
      const template = old && resolve(before, baseline, old);
      if (!template || mayExist(user, reference, template.path === baseline.path, context)) continue;
      if (workspace.isBroken(template.path) || nearMissOf(workspace, user, reference)) continue;
      // A variable may stand for a name that exists.
      if (at.string === undefined && old.at.string !== undefined) continue;
      const isRemoved = old.name === name;
      report({
        at,
        message: isRemoved
          ? `No new machine can be made, since ${kind} ${quote(name)} is removed while still in use here. Put it back, or point this at its successor.`
          : `The rollout stalls, since no ${kind} ${quote(name)} is among the manifests, as ${quote(old.name)} was. Add it under the new name.`,
        change: [old.name, isRemoved ? null : name],
        fixes: isRemoved ? [] : [revert({ now: at, old: old.at })],
      });
    }
  },
});
