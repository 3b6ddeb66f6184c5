/** Remembers a function's results by its first argument. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}

/** As `memoize`, for results that should go when their object does. */
export function memoizeOn<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}

export function once<V>(compute: () => V): () => V {
  const remembered = memoize<void, V>(compute);
  return () => remembered();
}
