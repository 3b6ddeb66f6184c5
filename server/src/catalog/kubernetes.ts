import { addMinors, atLeast, type Minor } from "../base/minors";
import { own, table } from "./data";

export type Component = "kube-apiserver" | "kube-controller-manager" | "kube-scheduler" | "kube-proxy" | "kubelet";

/** When Kubernetes takes a name. A name that the tables lack is unknown, and gets no error. */
export interface Lifetime {
  /** The first minor known to take it. Earlier ones get only a warning, since patches gain names too. */
  added?: Minor;
  /** The last minor known to lack it, where that is not the one before. The minors between get nothing. */
  addedAfter?: Minor;
  /** The first minor known to refuse it: an error from there on, and an info one minor before. */
  removed?: Minor;
  /** The last minor known to take it, where that is not the one before. The minors between get an info. */
  removedAfter?: Minor;
  /** Minors that refuse a name which earlier and later ones take. */
  refusedIn?: Minor[];
  /** kOps has passed this flag, but no Kubernetes has had it. */
  never?: boolean;
  /** A name of the same kind. It need not take the same value. */
  replacement?: string;
  /** Advice, in whole sentences. With a note or a replacement, removing the name is not a safe fix. */
  note?: string;
}

export interface Flag extends Lifetime {
  type?: string;
  deprecated?: Minor;
  movedToConfigFile?: boolean;
  /** The replacement is the same flag under another name. */
  sameValue?: boolean;
  /** It already did nothing in its last minor, so removing it is safe. */
  noEffect?: boolean;
}

export interface RemovedValue extends Lifetime {
  value?: string;
  valuePrefix?: string;
  /** From this minor the value works only with the gates of `needsOff` turned off. */
  offByDefault?: Minor;
  needsOff?: string[];
}

export interface Gate extends Lifetime {
  /** By first minor: the stage, then `on` or `off` for the default, then `locked`. */
  stages: Record<Minor, string>;
  /** Components with a removal minor of their own. */
  removedFor?: Partial<Record<Component, Minor>>;
}

export interface GateStage {
  since: Minor;
  name: string;
  isOn: boolean | undefined;
  isLocked: boolean;
}

/** The kinds of name that stand inside a value. */
export type NameKind = "gate" | "kubeadm-gate" | "plugin" | "api-version";

export const NOUNS: Record<NameKind, string> = {
  gate: "feature gate",
  "kubeadm-gate": "feature gate",
  plugin: "admission plugin",
  "api-version": "API version",
};

const TABLES: Record<NameKind, string> = {
  gate: "feature-gates",
  "kubeadm-gate": "kubeadm-gates",
  plugin: "admission-plugins",
  "api-version": "api-versions",
};

const NAMES_IN: Record<string, NameKind> = {
  "feature-gates": "gate",
  featureGates: "gate",
  "admission-control": "plugin",
  "enable-admission-plugins": "plugin",
  "disable-admission-plugins": "plugin",
  "runtime-config": "api-version",
};

/** The kind of name that a flag or config key holds, if any. */
export const kindOfNamesIn = (setting: string): NameKind | undefined => own(NAMES_IN, usualFlagName(setting));

export const namesOfKind = (kind: NameKind): Record<string, Lifetime | Gate> => table(`kubernetes/${TABLES[kind]}`);

export const flagsOf = (component: Component): Record<string, Flag> =>
  table<Record<Component, Record<string, Flag>>>("kubernetes/flags")[component];

/** The components read `_` in a flag's name as `-`. */
export const usualFlagName = (name: string): string => name.replaceAll("_", "-");

export function flagOf(component: Component, name: string): Flag | undefined {
  const flag = own(flagsOf(component), usualFlagName(name));
  // In the minors of `refusedIn`, only the spelling with dashes is refused.
  return flag?.refusedIn && name.includes("_") ? { ...flag, refusedIn: undefined } : flag;
}

export function lifetimeOf(kind: NameKind, name: string, component: string): Lifetime | Gate | undefined {
  const found = own(namesOfKind(kind), name);
  const removed = found && "removedFor" in found ? own<Minor>(found.removedFor, component) : undefined;
  return removed ? { ...found, removed } : found;
}

export const removedValuesOf = (component: Component, setting: string): RemovedValue[] =>
  own(own(table<Record<string, Record<string, RemovedValue[]>>>("kubernetes/flag-values"), component), setting) ?? [];

export function stagesOf(lifetime: Lifetime | Gate): GateStage[] {
  return Object.entries("stages" in lifetime ? lifetime.stages : {}).map(([since, words]) => {
    const [name = "", state, lock] = words.split(" ");
    return { since, name, isOn: state === undefined ? undefined : state === "on", isLocked: lock !== undefined };
  });
}

export const stageAt = (gate: Lifetime | Gate, minor: Minor): GateStage | undefined =>
  stagesOf(gate).findLast(({ since }) => atLeast(minor, since));

export function isRefused({ never, removed, refusedIn }: Lifetime, minor: Minor): boolean {
  return never === true || (removed !== undefined && atLeast(minor, removed)) || refusedIn?.includes(minor) === true;
}

/**
 * Whether a name is about to go: the next minor refuses it, or the exact minor of its removal is not known and may be
 * this one.
 */
export function isLeaving(lifetime: Lifetime, minor: Minor): boolean {
  if (isRefused(lifetime, minor)) return false;
  const { removedAfter } = lifetime;
  return isRefused(lifetime, addMinors(minor, 1)) || (removedAfter !== undefined && !atLeast(removedAfter, minor));
}

export function isTooNew({ added, addedAfter }: Lifetime, minor: Minor): boolean {
  return addedAfter ? atLeast(addedAfter, minor) : added !== undefined && !atLeast(minor, added);
}

export const isAvailable = (lifetime: Lifetime, minor: Minor): boolean =>
  !isRefused(lifetime, minor) && !isTooNew(lifetime, minor);
