// Chrome limits a message from the host to 1 MiB, and a page's URL can be longer. So the host names
// a long URL by its digest: `sha256:` and the lowercase hex of the SHA-256 of its UTF-8 bytes.

import { PageFault } from "../shared/fault";
import type { Command } from "../shared/wire";
import { locate } from "./tabs";

const DIGEST_PREFIX = "sha256:";

/** Replaces a digest in the command with the URL that it names, or fails with `moved`. */
export async function expandUrlDigest(command: Command): Promise<Command> {
  if ("expectedUrl" in command && command.expectedUrl.startsWith(DIGEST_PREFIX)) {
    const { tab } = await locate(command.tab);
    return { ...command, expectedUrl: await verified(tab.url, command.expectedUrl) };
  }
  if ("pin" in command && command.pin.url.startsWith(DIGEST_PREFIX)) {
    const { pin } = command;
    const frame = (await locate(command.tab)).frames.find((each) => each.frame === pin.frame);
    return { ...command, pin: { ...pin, url: await verified(frame?.url, pin.url) } };
  }
  return command;
}

async function verified(url: string | undefined, digest: string): Promise<string> {
  if (url === undefined || (await digestOf(url)) !== digest) throw new PageFault({ type: "moved" });
  return url;
}

async function digestOf(url: string): Promise<string> {
  const bytes = new Uint8Array(
    await crypto.subtle.digest("SHA-256", new TextEncoder().encode(url)),
  );
  return DIGEST_PREFIX + Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
