import { atLeast, commaSeparated, isUnset, type Manifest, type Minor, type Value } from "../../../api";

export const AUTHORIZATION = "spec.authorization";
export const MODE = "spec.kubeAPIServer.authorizationMode";

interface Authorization {
  allowsAll: boolean;
  /** The field that decides it. Unset where that is kOps's default. */
  at: Value;
}

/** How the API server authorizes requests. Undefined where that cannot be known. */
export function authorizationOf(cluster: Manifest, release: Minor): Authorization | undefined {
  const [mode, block] = [cluster.get(MODE), cluster.get(AUTHORIZATION)];
  if (mode.string) return { allowsAll: commaSeparated(mode).includes("AlwaysAllow"), at: mode };
  if (!isUnset(mode)) return undefined;
  const [open, rbac] = [block.get("alwaysAllow"), block.get("rbac")];
  if (open.isSet) return { allowsAll: true, at: open };
  if (!open.isAbsent || rbac.isUnknown) return undefined;
  return { allowsAll: rbac.isAbsent && !atLeast(release, "1.36"), at: rbac };
}
