export function addTo<K, V>(groups: Map<K, V[]>, key: K, member: V): void {
  if (!groups.get(key)?.push(member)) groups.set(key, [member]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<K, V>(members: Iterable<V>, keyOf: (member: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const member of members) addTo(groups, keyOf(member), member);
  return groups;
}
