import {
  addTo,
  CLUSTER_API_CLUSTER_LABEL,
  type Manifest,
  memoize,
  memoizeOn,
  NAME_LABELS,
  once,
  type Pool,
  poolOf,
  type Requirement,
  requirementsOf,
  selects,
  type View,
} from "../../../api";

const WORKER_KINDS = new Set(["Machine", ...Object.keys(NAME_LABELS)]);

const isLiteral = (text: string | undefined): boolean => text !== undefined && !text.includes("{");

const narrows = ({ key, values, isNegated }: Requirement): boolean =>
  !isNegated && key !== CLUSTER_API_CLUSTER_LABEL && values?.every(isLiteral) === true;

/**
 * The worker pools and health checks that give one cluster name, indexed so that a selector need not meet every pool.
 * Narrow them here first, then ask `areInOneCluster`, which costs more.
 */
export class Namesakes {
  readonly pools: Pool[];
  readonly checks: Manifest[];

  constructor(readonly members: Manifest[]) {
    this.pools = members.flatMap((member) => (WORKER_KINDS.has(member.kind) && poolOf(member)) || []);
    this.checks = members.filter(({ kind }) => kind === "MachineHealthCheck");
  }

  /** The pools by the value of one label. Those whose value cannot be known are under undefined. */
  private readonly byLabel = memoize((key: string) => {
    const groups = new Map<string | undefined, Pool[]>();
    for (const pool of this.pools) {
      const value = pool.labels.get(key);
      if (pool.labels.has(key) || pool.hasOtherLabels) addTo(groups, isLiteral(value) ? value : undefined, pool);
    }
    return groups;
  });

  /** The pools that a selector matches or may match. */
  readonly candidatesFor = memoizeOn((requirements: Requirement[]): Pool[] => {
    const [fewest = this.pools] = requirements
      .filter(narrows)
      .map(({ key, values }) => [...new Set(values), undefined].flatMap((value) => this.byLabel(key).get(value) ?? []))
      .sort((a, b) => a.length - b.length);
    return fewest.filter((pool) => selects(requirements, pool) !== false);
  });

  /** The health checks that certainly select each pool. */
  readonly checksByPool = once(() => {
    const groups = new Map<Pool, Manifest[]>();
    for (const check of this.checks) {
      const requirements = requirementsOf(check);
      if (!requirements?.length) continue;
      for (const pool of this.candidatesFor(requirements)) if (selects(requirements, pool)) addTo(groups, pool, check);
    }
    return groups;
  });
}

const byFirstMember = new WeakMap<Manifest, Namesakes>();

/** All objects of a cluster share one index, until one of them changes. */
export function namesakesOf(view: View, manifest: Manifest): Namesakes {
  const members = manifest.clusterName === undefined ? [] : view.claiming(manifest.clusterName);
  const [first = manifest] = members;
  const known = byFirstMember.get(first);
  if (known?.members.length === members.length && members.every((member, at) => member === known.members[at])) {
    return known;
  }
  const namesakes = new Namesakes(members);
  byFirstMember.set(first, namesakes);
  return namesakes;
}
