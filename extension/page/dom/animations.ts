// A background tab draws no frames, so content that fades or slides in stays at its first keyframe.
// Short animations are therefore moved to their end while the page is read, and then restored.

/** An animation with more time left than this is not moved. */
const MAX_REMAINING_MS = 5000;
const MAX_ANIMATIONS = 2000;

const moved = new Map<Animation, { from: number; to: number }>();

/**
 * Moves the tree's short animations to just before their end, until this task's microtasks run.
 * No frame is drawn in between and none of them finishes, so the page gets no event.
 */
export function fastForwardAnimations(root: Document | ShadowRoot): void {
  for (const animation of root.getAnimations()) {
    if (moved.size >= MAX_ANIMATIONS) return;
    const from = animation.currentTime;
    const end = animation.effect?.getComputedTiming().endTime;
    if (typeof from !== "number" || typeof end !== "number") continue;
    if (animation.playState !== "running" || moved.has(animation)) continue;
    const to = animation.playbackRate > 0 ? end - 0.01 : 0.01;
    if (!(Math.abs((to - from) / animation.playbackRate) <= MAX_REMAINING_MS)) continue;
    if (moved.size === 0) queueMicrotask(restore);
    moved.set(animation, { from, to });
    animation.currentTime = to;
  }
}

function restore(): void {
  for (const [animation, { from, to }] of moved) {
    // An action may have made the page cancel or restart it.
    const now = animation.currentTime;
    if (typeof now === "number" && Math.abs(now - to) < 1) animation.currentTime = from;
  }
  moved.clear();
}
