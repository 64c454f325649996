// A pass is one synchronous look at the page. What it learns holds only until the page next runs.

const clearers: (() => void)[] = [];

/** A value that is made on first use, and again after each `forgetPass`. */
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

/** Remembers each node's answer until the page may have changed. */
export function cachedPerNode<T, N extends Node = Element>(answer: (node: N) => T): (node: N) => T {
  const answers = domCached(() => new Map<N, T>());
  return (node) => {
    const known = answers();
    if (!known.has(node)) known.set(node, answer(node));
    return known.get(node) as T;
  };
}
