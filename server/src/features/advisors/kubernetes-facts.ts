import type { Minor } from "../../base/minors";
import { sentences } from "../../base/wording";
import {
  type Component,
  type Flag,
  type Gate,
  type GateStage,
  type Lifetime,
  type NameKind,
  NOUNS,
  removedValuesOf,
  stageAt,
  stagesOf,
  usualFlagName,
} from "../../catalog/kubernetes";
import { code } from "../markdown";

function describeLifetime(lifetime: Lifetime): string {
  const { added, addedAfter, removed, removedAfter, refusedIn, never, replacement, note } = lifetime;
  return sentences(
    never && "**No version of Kubernetes has it.**",
    added && `Added ${addedAfter ? "by" : "in"} Kubernetes ${added}.`,
    removed && `**Removed ${removedAfter ? "by" : "in"} Kubernetes ${removed}.**`,
    refusedIn && `Refused by Kubernetes ${refusedIn[0]} to ${refusedIn.at(-1)}.`,
    replacement && `Its successor is ${code(replacement)}.`,
    note,
  );
}

/** Markdown. */
export function describeFlag(component: Component, name: string, flag: Flag): string {
  const { type, deprecated, movedToConfigFile } = flag;
  const values = removedValuesOf(component, usualFlagName(name)).map(
    ({ value, valuePrefix, removed }) => `${code(value ?? `${valuePrefix}…`)} (${removed})`,
  );
  return sentences(
    `Flag ${code(`--${name}`)} of ${component}${type ? ` (${type})` : ""}.`,
    deprecated && `Deprecated by Kubernetes ${deprecated}${movedToConfigFile ? " in favour of the config file" : ""}.`,
    describeLifetime(flag),
    values.length > 0 && `Removed values: ${values.join(", ")}.`,
  );
}

function describeStage({ name, isOn, isLocked }: GateStage): string {
  const state = isOn ? "on" : "off";
  const stage = name === "ga" ? "GA" : name;
  return isOn === undefined ? stage : `${stage}, ${isLocked ? `locked ${state}` : `${state} by default`}`;
}

/** Markdown. The stage in force at `minor` is in bold. */
export function describeName(
  kind: NameKind,
  reader: string,
  name: string,
  lifetime: Lifetime | Gate,
  minor: Minor,
): string {
  const current = stageAt(lifetime, minor)?.since;
  const stages = stagesOf(lifetime).map((stage) => {
    const line = `from ${stage.since}: ${describeStage(stage)}`;
    return `- ${stage.since === current ? `**${line}**` : line}`;
  });
  const owner = kind === "gate" ? "Kubernetes" : reader;
  return [sentences(`${code(name)}: ${NOUNS[kind]} of ${owner}.`, describeLifetime(lifetime)), ...stages].join("\n");
}
