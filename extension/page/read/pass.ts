// A pass is one synchronous look at the page. What it learns holds only until the page next runs.

const forgetters: (() => void)[] = [];

/** A value that is made on first use, and again after each `forgetPass`. */
export function perPass<T>(make: () => T): () => T {
  let held: { value: T } | null = null;
  forgetters.push(() => {
    held = null;
  });
  return () => (held ??= { value: make() }).value;
}

export function forgetPass(): void {
  for (const forget of forgetters) forget();
}

/** Remembers each node's answer until the page may have changed. */
export function memoized<T, N extends Node = Element>(answer: (node: N) => T): (node: N) => T {
  const answers = perPass(() => new Map<N, T>());
  return (node) => {
    const known = answers();
    if (!known.has(node)) known.set(node, answer(node));
    return known.get(node) as T;
  };
}
