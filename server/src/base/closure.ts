/** The items of `start`, and all that `next` leads to from them. Cycles do no harm. */
export function closure<T>(start: Iterable<T>, next: (item: T) => Iterable<T>): T[] {
  const reached = new Set(start);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return [...reached];
}
