import type { Minor } from "../../../server/src/base/minors";
import type { Component, Flag, Gate, Lifetime } from "../../../server/src/catalog/kubernetes";
import { type Amended, amend, type Release, withFlagFacts, withStage } from "./amend";
import type { Checkout } from "./checkout";
import { FLAG_SOURCES, FROM_LIBRARIES } from "./flag-sources";
import { readFlags, strayDefinitionOf } from "./read-flags";
import { readGates, readKubeadmGates, readPlugins } from "./read-names";

/** By the name of each one's file. */
export interface Tables {
  flags: Record<Component, Record<string, Flag>>;
  "feature-gates": Record<string, Gate>;
  "kubeadm-gates": Record<string, Gate>;
  "admission-plugins": Record<string, Lifetime>;
}

/** Every set of gates has these, and no source lists them. */
const isBuiltIn = (gate: string): boolean => gate === "AllAlpha" || gate === "AllBeta";

/** The tables as a checkout of a minor has them, with a line for each change and for each doubt. */
export function amendTables(old: Tables, checkout: Checkout, minor: Minor): { tables: Tables; lines: string[] } {
  const lines: string[] = [];
  function rowsOf<Row extends Lifetime, Found>(
    title: string,
    table: Record<string, Row>,
    release: Omit<Release<Row, Found>, "minor">,
  ): Amended<Row>["rows"] {
    if (release.found.size === 0) throw new Error(`Found no ${title} in the checkout. Has its source moved?`);
    const { rows, changes } = amend(table, { ...release, minor });
    lines.push(...changes.map((change) => `${title} ${change}`));
    return rows;
  }

  function flagsOf(component: Component): Record<string, Flag> {
    function isOutOfSight(name: string): boolean {
      if (FROM_LIBRARIES[component].includes(name)) return true;
      const stray = strayDefinitionOf(checkout, name);
      if (stray) lines.push(`${component} flag ${name}: left as it was, since it may have moved to ${stray}`);
      return stray !== undefined;
    }
    const found = readFlags(checkout, component);
    return rowsOf(`${component} flag`, old.flags[component], { found, isOutOfSight, detail: withFlagFacts });
  }

  const components = Object.keys(FLAG_SOURCES) as Component[];
  const tables = {
    flags: Object.fromEntries(components.map((component) => [component, flagsOf(component)])) as Tables["flags"],
    "feature-gates": rowsOf("gate", old["feature-gates"], {
      found: readGates(checkout, minor),
      isOutOfSight: isBuiltIn,
      detail: withStage,
    }),
    "kubeadm-gates": rowsOf("kubeadm gate", old["kubeadm-gates"], {
      found: readKubeadmGates(checkout, minor),
      detail: withStage,
    }),
    "admission-plugins": rowsOf("plugin", old["admission-plugins"], {
      found: new Map(readPlugins(checkout).map((name) => [name, true])),
    }),
  };
  return { tables, lines };
}
