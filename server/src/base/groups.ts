export function addTo<K, V>(groups: Map<K, V[]>, key: K, member: V): void {
  if (!groups.get(key)?.push(member)) groups.set(key, [member]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, V>(members: Iterable<V>, keyOf: (member: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const member of members) addTo(groups, keyOf(member), member);
  return groups;
}

/** One member for each key: the last that has it, in the position of the first. */
export const distinctBy = <T>(members: readonly T[], keyOf: (member: T) => unknown): T[] => [
  ...new Map(members.map((member) => [keyOf(member), member])).values(),
];
