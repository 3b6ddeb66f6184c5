import { aboutChange, cloudOf, kops, loadBalancerClassOf, loadBalancerTypeOf } from "../../../api";
import { defineEditRule, moveOf } from "../edit-rule";

const SETTINGS = [
  {
    key: "type",
    read: loadBalancerTypeOf,
    effect: "The update fails, since AWS cannot do this in place",
    remedy: "Delete the balancer by hand, update, and force a cloud-only roll of the control plane.",
  },
  {
    key: "class",
    read: loadBalancerClassOf,
    effect: "The API gets an address that its certificates lack",
    remedy: "Update, force a cloud-only roll of the control plane, and delete the old balancer.",
  },
];

export const loadBalancerChange = defineEditRule({
  id: "kops/load-balancer-change",
  severity: "warning",
  summary: "An edit changes the type or class of the API load balancer on AWS.",
  why: "Either needs a new balancer with a new address, and the API is out of reach until the control plane has certificates for it. kOps 1.37 drops the Classic class, which an absent class means before that.",
  steps: [
    "For a new type, first delete the balancer by hand.",
    "Run kops update cluster --yes.",
    "Replace the control plane with kops rolling-update cluster --instance-group-roles=control-plane --cloudonly --force --yes, and export a new kubeconfig.",
    "For a new class, delete the old balancer last.",
  ],
  link: "https://github.com/kubernetes/kops/issues/9980",
  example: { before: "spec.api.loadBalancer.class: null", bad: "spec.api.loadBalancer.class: Network" },
  watches: { kops: ["APISpec.loadBalancer.type", "APISpec.loadBalancer.class"] },
  appliesTo: kops("Cluster"),

  checkEdit(edit, { report }) {
    if (cloudOf(edit.now) !== "aws") return;
    for (const { key, read, effect, remedy } of SETTINGS) {
      const move = moveOf(edit, read);
      if (!move) continue;
      report({
        ...aboutChange(edit.field(`spec.api.loadBalancer.${key}`)),
        message: `${effect}: the load balancer's ${key} changes from ${move.from} to ${move.to}. ${remedy}`,
      });
    }
  },
});
