import { type Context, cloudOf, defineRule, kops, type Manifest, own, type Role, roleOf, type Value } from "../../api";
import { checkTable } from "../../constraints/check-table";
import { groupsOf, STOPS } from "./support";

const MOST_CHARACTERS = 10_240;
const KEPT_KEYS = /^(?:effect|principal|action|resource|condition)$/i;
const ROLES: Record<string, Role> = {
  master: "ControlPlane",
  "control-plane": "ControlPlane",
  node: "Node",
  bastion: "Bastion",
  apiserver: "APIServer",
};

/** Undefined for text that is no JSON array. */
function statementsIn(text: string): unknown[] | undefined {
  try {
    const data: unknown = JSON.parse(text) ?? [];
    return Array.isArray(data) ? data : undefined;
  } catch {
    return undefined;
  }
}

/** The least that the finished document can come to: kOps drops other keys, and may unwrap a list of one. */
function sizeOf(statements: unknown[]): number {
  const kept = statements.map((statement) =>
    Object.fromEntries(
      Object.entries(statement ?? {})
        .filter(([key]) => KEPT_KEYS.test(key))
        .map(([key, value]) => [key, Array.isArray(value) && value.length === 1 ? value[0] : value]),
    ),
  );
  return JSON.stringify({ Statement: kept, Version: "2012-10-17" }).replaceAll(/\s/g, "").length;
}

function faultIn(at: Value, statements: unknown[]): string | undefined {
  if (statements.length === 0) return `${STOPS} ${at.name} has no statement. Add one, or remove it.`;
  const size = sizeOf(statements);
  if (size <= MOST_CHARACTERS) return undefined;
  return `${STOPS} ${at.name} comes to ${size} characters, and a role takes ${MOST_CHARACTERS}. Move statements to a managed policy, and attach that by its ARN.`;
}

/** A policy is read only for a role that kOps makes. */
function checkAdditionalPolicies(cluster: Manifest, context: Context): void {
  for (const at of cluster.root.each("spec.additionalPolicies.*")) {
    const [role, statements] = [own(ROLES, String(at.key)), at.string && statementsIn(at.string)];
    const message = role && statements && faultIn(at, statements);
    if (!message) continue;
    const isMade = groupsOf(cluster, context).some(
      (group) => roleOf(group) === role && group.get("spec.iam.profile").isAbsent,
    );
    if (isMade) context.report({ at, message, releases: { since: "1.23" } });
  }
}

function checkInlinePolicies(cluster: Manifest, { report }: Context): void {
  for (const at of cluster.root.each("spec.iam.serviceAccountExternalPermissions[].aws.inlinePolicy")) {
    if (!at.string) continue;
    const statements = statementsIn(at.string);
    const message = statements
      ? faultIn(at, statements)
      : `${STOPS} ${at.name} must be a JSON array of statements, without Version and Statement around it.`;
    if (message) report({ at, message, releases: { since: "1.23" } });
  }
}

function checkPolicies(cluster: Manifest, context: Context): void {
  if (cloudOf(cluster) !== "aws") return;
  checkAdditionalPolicies(cluster, context);
  checkInlinePolicies(cluster, context);
}

export const iamRoles = defineRule({
  id: "kops/iam-roles",
  severity: "error",
  summary: "kOps cannot build an IAM role or its policy.",
  why: "kOps makes a role for each kind of instance, each listed service account and, if asked, each of its addons. What goes into them is checked only when it builds them, after validation.",
  link: "https://kops.sigs.k8s.io/cluster_spec/#iam-roles-for-addons",
  example: {
    versions: "kops=1.36",
    bad: "spec.additionalPolicies.node: '[]'\n---\nkind: InstanceGroup",
    good: "spec.additionalPolicies: null",
  },
  appliesTo: kops("Cluster"),
  check: checkTable("kops/iam-roles", checkPolicies),
});
