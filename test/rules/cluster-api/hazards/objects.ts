import { expect } from "vitest";
import { clusterApiHazardRules } from "../../../../server/src/rules/cluster-api/hazards";
import { check, checkSilent, findingsOf } from "../../../support/check";
import { documents, object } from "../../../support/manifests";

const kindIn =
  (group, kind, usual = "v1beta2") =>
  (spec, { version = usual, name = "main", metadata = "" } = {}) =>
    object(`${group}cluster.x-k8s.io/${version}`, kind, spec, `name: ${name}\n${metadata}`.trimEnd());

export const core = (kind) => kindIn("", kind);
export const infrastructure = (kind, version = "v1beta1") => kindIn("infrastructure.", kind, version);
export const cluster = core("Cluster");
export const clusterClass = core("ClusterClass");
export const machine = core("Machine");
export const deployment = core("MachineDeployment");
export const healthCheck = core("MachineHealthCheck");
export const controlPlane = kindIn("controlplane.", "KubeadmControlPlane");
export const controlPlaneTemplate = kindIn("controlplane.", "KubeadmControlPlaneTemplate");
export const config = kindIn("bootstrap.", "KubeadmConfig");
export const configTemplate = kindIn("bootstrap.", "KubeadmConfigTemplate");
export const resourceSet = kindIn("addons.", "ClusterResourceSet");

export const V1BETA1 = { version: "v1beta1" };

/** A file with its baseline. */
export const edited = (before, after) => `#- cluster.yaml\n${after}#- before cluster.yaml\n${before}`;

/** A file whose baseline had `old` where it now has `now`. */
export function changing(text, old, now) {
  expect(text).toContain(old);
  return edited(text, text.replace(old, now));
}

export const replacing = (old, now) => (text) => text.replace(old, now);

/** Ways to try the hazard rule with this id. */
export function hazard(id) {
  const rule = clusterApiHazardRules.find((candidate) => candidate.id === `cluster-api/${id}`);
  return {
    check: (fixture, options) => check(rule, fixture, options),
    silent: (fixture, options) => checkSilent(rule, fixture, options),
    /** Demands one finding, on a line with `line` in it. Gives `check`'s means to try its fixes. */
    finds: (fixture, line, finding, options) => {
      const lines = fixture.split("\n");
      const at = lines.findIndex((text) => text.includes(line));
      expect(at, `a line with ${line}`).toBeGreaterThanOrEqual(0);
      return check(rule, lines.toSpliced(at + 1, 0, `#! ${finding}`).join("\n"), options);
    },
    messages: (fixture, options) => findingsOf(fixture, { ...options, rules: [rule] }).map(({ message }) => message),
  };
}

export { documents };

export const ownedCluster = (more = "") => cluster(`controlPlaneRef: {kind: KubeadmControlPlane, name: main}\n${more}`);

/** A deployment of cluster "main" with the templates "main". */
export const workers = ({
  name = "workers",
  spec = "",
  labels = "{}",
  version = "v1.33.1",
  kind = "VSphereMachineTemplate",
  metadata = "",
} = {}) =>
  deployment(
    `clusterName: main\n${spec && `${spec}\n`}template:\n  metadata:\n    labels: ${labels}\n  spec:\n    version: ${version}\n` +
      `    bootstrap:\n      configRef: {kind: KubeadmConfigTemplate, name: main}\n    infrastructureRef: {kind: ${kind}, name: main}`,
    { name, metadata },
  );

/** The spec of a template. */
export const inTemplate = (spec) => `template:\n  spec:\n${spec.replaceAll(/^/gm, "    ")}`;
