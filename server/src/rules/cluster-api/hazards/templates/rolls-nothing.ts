import {
  type Context,
  counterpartOf,
  defineRule,
  immutablePartOf,
  infrastructureRefOf,
  isInfrastructure,
  isTopologyOwned,
  listed,
  type Manifest,
  type ObjectType,
  usersOf,
} from "../../../api";
import { differencesIn } from "./differences";
import { aboutTemplateEdit, COPY_STEPS } from "./template-edit";

/** The fields whose change replaces an owner's machines, besides the name of its infrastructure template. */
const ROLLING_FIELDS: Record<string, string[]> = {
  MachineDeployment: [
    "spec.template.spec.version",
    "spec.template.spec.bootstrap.configRef.name",
    "spec.template.spec.failureDomain",
    "spec.rollout.after",
  ],
  KubeadmControlPlane: ["spec.version", "spec.rollout.after"],
  MachineSet: [],
};

/** Whether an owner has machines from before the edit, and keeps them. */
function keepsOldMachines(owner: Manifest, { workspace, before }: Context): boolean {
  const fields = ROLLING_FIELDS[owner.kind];
  const old = fields && counterpartOf(owner, workspace, before);
  if (!old || old.get("spec.replicas").number === 0) return false;
  const stateOf = (state: Manifest): string =>
    [infrastructureRefOf(state).get("name"), ...fields.map((field) => state.get(field))]
      .map(({ text }) => text?.replace(/^v(?=\d)/, ""))
      .join(" ");
  return stateOf(owner) === stateOf(old) && differencesIn("spec.kubeadmConfigSpec", owner, old).length === 0;
}

const isMutableTemplate = (manifest: ObjectType): boolean =>
  isInfrastructure(manifest)
    ? manifest.kind.endsWith("MachineTemplate") && !immutablePartOf(manifest)
    : manifest.group === "bootstrap.cluster.x-k8s.io" && manifest.kind.endsWith("Template");

export const templateEditRollsNothing = defineRule({
  id: "cluster-api/template-edit-rolls-nothing",
  severity: "warning",
  summary: "An edit to a template under its old name replaces no machine.",
  why:
    "A template is read only when a machine is made. Running machines keep the old settings and later ones get the " +
    "new, so the change lands unannounced at some scale-up or repair.",
  steps: COPY_STEPS,
  link: "https://github.com/kubernetes-sigs/cluster-api/issues/4145",
  example: {
    kind: "KubeadmConfigTemplate",
    before: "spec.template.spec.preKubeadmCommands: [hostname]",
    bad: "spec.template.spec.preKubeadmCommands: [swapoff -a]",
  },
  watches: { "cluster-api": ["KubeadmConfigTemplate.spec.template", "KubeadmConfigTemplate.spec.template.spec"] },
  appliesTo: isMutableTemplate,

  check(template, context) {
    const { report, baseline, workspace } = context;
    if (!baseline || isTopologyOwned(template)) return;
    const [first, ...others] = differencesIn("spec.template.spec", template, baseline);
    if (!first) return;
    const users = usersOf(workspace, template);
    const drifting = users.filter((user) => keepsOldMachines(user, context)).map(({ title }) => title);
    if (users.length > 0 && drifting.length === 0) return;
    const refusal = isInfrastructure(template) ? ", if the provider allows it at all" : "";
    const outcome =
      users.length > 0
        ? `This replaces no machine of ${listed(drifting)}, and only later ones get it${refusal}`
        : `Unless a ClusterClass uses this template, only later machines get this${refusal}`;
    report({
      ...aboutTemplateEdit(workspace, { template, baseline }, [first, ...others], outcome),
      severity: users.length > 0 ? "warning" : "info",
    });
  },
});
