import {
  aboutChange,
  atLeast,
  type Context,
  differs,
  kops,
  type Manifest,
  type Minor,
  manualFix,
  set,
} from "../../../api";
import { defineEditRule, kopsMoveOf, type ObjectEdit } from "../edit-rule";

const QUEUE_MODE = "spec.nodeTerminationHandler.enableSQSTerminationDraining";

function checkCertManager(edit: ObjectEdit, { report }: Context): void {
  const [enabled, managed] = [edit.field("spec.certManager.enabled"), edit.now.get("spec.certManager.managed")];
  if (enabled.old.or(false) !== false || !enabled.now.boolean || !managed.or(true)) return;
  report({
    ...aboutChange(enabled, manualFix("Keep your own cert-manager: set managed to false", set(managed, false))),
    message:
      "cert-manager was off, and kOps now installs it. A cluster can have only one: if yours already runs it, remove that first, or set managed: false.",
  });
}

/** Undefined where the handler does not run. */
function usesQueue(cluster: Manifest, release: Minor): boolean | undefined {
  const isOn = cluster.get("spec.nodeTerminationHandler.enabled").or(atLeast(release, "1.28"));
  return isOn ? cluster.get(QUEUE_MODE).or(atLeast(release, "1.26")) : undefined;
}

function checkTerminationHandler(edit: ObjectEdit, { report, target }: Context): void {
  const releases = kopsMoveOf(edit, target);
  const [from, to] = [usesQueue(edit.old, releases.from), usesQueue(edit.now, releases.to)];
  const mode = edit.field(QUEUE_MODE);
  if (from === undefined || to === undefined || from === to || !differs(mode)) return;
  report({
    ...aboutChange(mode),
    message: to
      ? "The node termination handler changes from metadata mode to queue mode. kOps leaves its old DaemonSet running: delete that by hand."
      : "The node termination handler changes from queue mode to metadata mode. kOps leaves its Deployment, SQS queue, EventBridge rules and lifecycle hooks behind: delete them by hand.",
  });
}

export const addonChange = defineEditRule({
  id: "kops/addon-change",
  severity: "info",
  summary: "An edit to a managed add-on needs a step by hand.",
  why: "kOps neither looks for a cert-manager that is already installed, nor removes what the node termination handler used in its other mode.",
  link: "https://github.com/kubernetes/kops/blob/v1.36.2/docs/addons.md",
  example: {
    before: "spec.certManager: null",
    bad: "spec.certManager.enabled: true",
    good: "spec.certManager.managed: false",
  },
  watches: {
    kops: ["ClusterSpec.certManager.enabled", "ClusterSpec.nodeTerminationHandler.enableSQSTerminationDraining"],
  },
  appliesTo: kops("Cluster"),

  checkEdit(edit, context) {
    checkCertManager(edit, context);
    checkTerminationHandler(edit, context);
  },
});
