import { expect } from "vitest";
import { stringify } from "yaml";
import { admissionRules } from "../../../../server/src/rules/cluster-api/admission";
import { parsePath } from "../../../../server/src/syntax/path";
import { check, findingsOf } from "../../../support/check";

const GROUPS = {
  KubeadmConfig: "bootstrap.",
  KubeadmControlPlane: "controlplane.",
  IPAddress: "ipam.",
  ClusterResourceSet: "addons.",
  Extension: "runtime.",
};

/** An object whose spec has these values at these paths. A path that starts with a slash is from the root. */
export function make(kind, fields, version = "v1beta2") {
  const group = Object.entries(GROUPS).find(([start]) => kind.startsWith(start))?.[1] ?? "";
  const root = { apiVersion: `${group}cluster.x-k8s.io/${version}`, kind, metadata: { name: "main" }, spec: {} };
  for (const [path, value] of Object.entries(fields)) {
    const steps = parsePath(path.startsWith("/") ? path.slice(1) : `spec.${path}`);
    const holder = steps
      .slice(0, -1)
      .reduce((at, step, index) => (at[step] ??= typeof steps[index + 1] === "number" ? [] : {}), root);
    holder[steps.at(-1)] = structuredClone(value);
  }
  return stringify(root, { lineWidth: 0 });
}

export const old = (kind, fields) => make(kind, fields, "v1beta1");

export const edited = (before, after) => `#- before cluster.yaml\n${before}#- cluster.yaml\n${after}`;

export const templateRef = (kind, version = "v1beta2") => ({
  apiVersion: `infrastructure.cluster.x-k8s.io/${version}`,
  kind,
  name: "a",
});

export const clusterClass = (fields = {}) =>
  make("ClusterClass", {
    "infrastructure.templateRef": templateRef("DockerClusterTemplate"),
    "controlPlane.templateRef": templateRef("PlaneTemplate"),
    "workers.machineDeployments[0]": {
      class: "general",
      infrastructure: { templateRef: templateRef("DockerMachineTemplate") },
    },
    ...fields,
  });

export const oldClass = (fields) =>
  old("ClusterClass", {
    "infrastructure.ref": templateRef("DockerClusterTemplate"),
    "controlPlane.ref": templateRef("PlaneTemplate"),
    ...fields,
  });

export const cluster = (fields = {}) =>
  make("Cluster", { "topology.classRef.name": "main", "topology.version": "v1.33.4", ...fields });

export const admit = (text, options) => findingsOf(text, { rules: admissionRules, ...options });

/** Demands just these errors, each as `rule key`, with the key as the file spells it. */
export function expectErrors(text, ...expected) {
  const found = admit(text).map(({ rule, severity, value }) => `${severity} ${rule.id} ${value.name}`);
  expect(found).toEqual(expected.map((error) => `error cluster-api/${error}`));
}

/** Applies a fix of a text's only finding, and compares the result. */
export function expectFix(text, title, fixed) {
  const [{ range }] = admit(text);
  const lines = text.split("\n");
  lines.splice(lines.indexOf("#- cluster.yaml") + 1 + range.start.line + 1, 0, "#! error");
  check(admissionRules, lines.join("\n")).fix(title, () => fixed);
}
