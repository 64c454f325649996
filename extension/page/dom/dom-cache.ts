// Caches of what was read from the DOM. They are valid only until the page's own scripts next run.

const clearers: (() => void)[] = [];

/** A value that is computed on first use, and again after each `clearDomCaches`. */
export function domCached<T>(make: () => T): () => T {
  let entry: { value: T } | null = null;
  clearers.push(() => {
    entry = null;
  });
  return () => (entry ??= { value: make() }).value;
}

export function clearDomCaches(): void {
  for (const clear of clearers) clear();
}

/** Caches a function's result for each node until `clearDomCaches`. */
export function cachedPerNode<T, N extends Node = Element>(answer: (node: N) => T): (node: N) => T {
  const answers = domCached(() => new Map<N, T>());
  return (node) => {
    const known = answers();
    if (!known.has(node)) known.set(node, answer(node));
    return known.get(node) as T;
  };
}
