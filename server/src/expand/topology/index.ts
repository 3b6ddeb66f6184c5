import type { Manifest } from "../../workspace/index/manifest";
import type { Expansion, ObjectExpander } from "../expander";
import { printDocuments } from "../traced";
import { inputsOf } from "./inputs";
import { clusterAsItBecomes, holderOf, objectOf } from "./objects";
import { type Supposed, Topology } from "./parts";
import { Patching } from "./patching";

export function expandTopology(inputs: Manifest[], supposed: Supposed = {}): Expansion {
  const cluster = inputs[0]?.kind === "Cluster" ? inputs[0] : undefined;
  const [clusterClass, ...templates] = (cluster ? inputs.slice(1) : inputs) as [Manifest, ...Manifest[]];
  const topology = new Topology(cluster, clusterClass, templates, supposed);
  const patching = new Patching(clusterClass);
  const made = topology.parts.flatMap((part) => {
    const { template, role } = part;
    return template ? { role, object: objectOf(topology, part, template, patching.patched(part, template)) } : [];
  });
  const around = [
    ...(cluster ? [clusterAsItBecomes(topology, cluster)] : []),
    ...topology.workers.map((workers) => holderOf(topology, workers)),
  ];
  return {
    text: printDocuments([...made.map(({ object }) => object), ...around]),
    roles: made.map(({ role }) => role),
    replaces: [],
    completes: patching.isPartial ? [] : templates.map(({ document }) => document),
    problems: patching.problems,
    isPartial: patching.isPartial,
    lacksTemplates: made.length < topology.parts.length,
    isGuess: !cluster,
  };
}

/** What a ClusterClass makes of each of its Clusters or, where it has none in view, of its defaults. */
export const topologyExpander: ObjectExpander = {
  kinds: ["Cluster", "ClusterClass"],
  inputsOf,
  expand: expandTopology,
};
