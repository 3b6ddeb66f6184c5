import { memoize } from "../../catalog/data";
import { renderingsAt } from "../../catalog/kops-flags";
import { type Component, kindOfNamesIn, usualFlagName } from "../../catalog/kubernetes";
import type { Minor } from "../../catalog/minors";
import { addressesOf } from "../../catalog/places";
import type { Value } from "../../manifest/value";
import type { Manifest } from "../../workspace/manifest";
import { clusterApi, kops, type ObjectRule } from "../rule";

/** A flag or config key that an object hands to a Kubernetes component. */
export interface Setting {
  component: Component;
  /** The flag without its dashes, or the config key. */
  name: string;
  isFlag: boolean;
  /** A kOps field, an entry of an argument map, or an item of a name/value list. */
  form: "field" | "entry" | "item";
  /** The field, entry or item. */
  whole: Value;
  value: Value;
  /** The block that holds this component's settings. */
  block: Value;
  /** The kOps releases that hand it on. */
  releases?: (release: Minor) => boolean;
}

export interface Block {
  component: Component;
  at: Value;
}

const BLOCKS: Record<string, Record<string, Component>> = {
  kops: {
    KubeAPIServerConfig: "kube-apiserver",
    KubeControllerManagerConfig: "kube-controller-manager",
    "KubeControllerManagerConfig.leaderElection": "kube-controller-manager",
    KubeSchedulerConfig: "kube-scheduler",
    "KubeSchedulerConfig.leaderElection": "kube-scheduler",
    KubeProxyConfig: "kube-proxy",
    KubeletConfigSpec: "kubelet",
  },
  "cluster-api": {
    "KubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs": "kube-apiserver",
    "KubeadmConfigSpec.clusterConfiguration.controllerManager.extraArgs": "kube-controller-manager",
    "KubeadmConfigSpec.clusterConfiguration.scheduler.extraArgs": "kube-scheduler",
    "NodeRegistration.kubeletExtraArgs": "kubelet",
  },
};

const placesIn = memoize((project: string) =>
  Object.entries(BLOCKS[project] ?? {}).flatMap(([field, component]) =>
    addressesOf(project, field).map((address) => ({ ...address, component })),
  ),
);

const isKopsObject = kops("Cluster", "InstanceGroup");
const isKubeadmObject = clusterApi(
  "KubeadmConfig",
  "KubeadmConfigTemplate",
  "KubeadmControlPlane",
  "KubeadmControlPlaneTemplate",
);

export const configuresComponents: ObjectRule["appliesTo"] = (manifest) =>
  isKopsObject(manifest) || isKubeadmObject(manifest);

/** Where an object may configure components, written or not. */
export const blocksOf = ({ schema, kind, root }: Manifest): Block[] =>
  placesIn(schema?.project.id ?? "")
    .filter((place) => place.kind === kind)
    .map(({ pattern, component }) => ({ component, at: root.written(pattern) }));

const isEmpty = ({ scalar, node }: Value): boolean =>
  scalar === "" || (node !== undefined && node.kind !== "scalar" && node.entries.length === 0);

function fieldSetting({ schema }: Manifest, { component, at }: Block, field: Value, release: Minor): Setting[] {
  const renderingIn = schema && renderingsAt(schema, field.path);
  const nameIn = (candidate: Minor): string | undefined => {
    const { flag, key, omittedWhen } = renderingIn?.(candidate) ?? {};
    const mayBeOmitted = omittedWhen !== undefined && (field.isUnknown || `${field.scalar}` === `${omittedWhen}`);
    return mayBeOmitted ? undefined : (flag ?? key);
  };
  const name = nameIn(release);
  if (!name || field.isAbsent || isEmpty(field)) return [];
  // Gates are as fatal in the config file as on the command line.
  const releases = (other: Minor): boolean =>
    kindOfNamesIn(name) ? nameIn(other) !== undefined : nameIn(other) === name;
  const isFlag = renderingIn?.(release)?.flag !== undefined;
  return [{ component, name, isFlag, form: "field", whole: field, value: field, block: at, releases }];
}

function argumentSetting({ component, at }: Block, whole: Value): Setting[] {
  const common = { component, isFlag: true, whole, block: at };
  if (typeof whole.key === "string") {
    return whole.isAbsent ? [] : [{ ...common, name: whole.key, form: "entry", value: whole }];
  }
  const name = whole.child("name").string;
  const isDirective = whole.child("$patch").isWritten;
  return name && !isDirective ? [{ ...common, name, form: "item", value: whole.child("value") }] : [];
}

/** Remembers a reading of an object for the last release asked about, since several rules share it. */
export function perManifest<T>(read: (manifest: Manifest, release: Minor) => T): typeof read {
  const known = new WeakMap<Manifest, { release: Minor; result: T }>();
  return (manifest, release) => {
    const last = known.get(manifest);
    if (last?.release === release) return last.result;
    const result = read(manifest, release);
    known.set(manifest, { release, result });
    return result;
  };
}

/** What an object certainly sets. A template's `if` may test the version, so what stands under one is left out. */
export const settingsOf = perManifest((manifest, release) =>
  blocksOf(manifest).flatMap((block) =>
    block.at.children
      .filter(({ isConditional }) => !isConditional)
      .flatMap((child) =>
        manifest.isKops ? fieldSetting(manifest, block, child, release) : argumentSetting(block, child),
      ),
  ),
);

/** Where to mark a setting's name. */
export const nameOf = ({ form, whole }: Setting): { at: Value; on?: "key" } =>
  form === "item" ? { at: whole.child("name") } : { at: whole, on: "key" };

export const holdsNames = ({ name }: Setting): ReturnType<typeof kindOfNamesIn> => kindOfNamesIn(usualFlagName(name));
