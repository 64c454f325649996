/** Whether a sandbox has taken this document's origin. It is then read, but never acted on. */
export function isSandboxed(): boolean {
  return self.origin === "null";
}
