import {
  commaSeparated,
  defineRule,
  type Edit,
  kops,
  oldestRelease,
  remove,
  set,
  unsafeFix,
  type Value,
} from "../../../api";
import { AUTHORIZATION, authorizationOf, MODE } from "./authorization";

function withoutAlwaysAllow(mode: Value): Edit {
  const others = commaSeparated(mode).filter((name) => name !== "AlwaysAllow");
  return set(mode, others.length > 0 ? others.join(",") : "Node,RBAC");
}

export const alwaysAllow = defineRule({
  id: "kops/always-allow",
  severity: "warning",
  summary: "The API server lets every authenticated caller do anything.",
  why: "With AlwaysAllow, every pod's service account is an administrator. Up to kOps 1.35 that is also what a manifest without an authorization block gets; only kops create cluster writes rbac.",
  steps: [
    "On a running cluster, first create the roles and bindings that your workloads and users need.",
    "Set authorization to rbac: {}, update the cluster and roll the control plane.",
  ],
  link: "https://github.com/kubernetes/kops/pull/18431",
  example: { bad: "", good: "spec.authorization.rbac: {}" },
  watches: {
    kops: ["ClusterSpec.authorization", "AuthorizationSpec.alwaysAllow", "KubeAPIServerConfig.authorizationMode"],
  },
  appliesTo: kops("Cluster"),

  check(cluster, { report, target }) {
    const authorization = authorizationOf(cluster, oldestRelease(target));
    if (!authorization?.allowsAll) return;
    const { at } = authorization;
    const effect = "every authenticated caller, each pod included, is an administrator";
    const advice = "on a running cluster, create the bindings first.";
    if (cluster.get(MODE).string) {
      report({
        at,
        part: "AlwaysAllow",
        message: `One authorizer's consent is enough, so with AlwaysAllow ${effect}. Remove it; ${advice}`,
        fixes: [unsafeFix("Remove AlwaysAllow", withoutAlwaysAllow(at))],
      });
      return;
    }
    const cause = at.isSet
      ? `With ${at.name},`
      : "Up to kOps 1.35, a cluster without authorization.rbac allows everything:";
    report({
      at,
      on: "key",
      message: `${cause} ${effect}. Use rbac: {}; ${advice}`,
      fixes: [unsafeFix("Use RBAC", set(cluster.get(`${AUTHORIZATION}.rbac`), {}), ...(at.isSet ? [remove(at)] : []))],
    });
  },
});
