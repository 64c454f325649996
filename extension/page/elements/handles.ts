// Handles identify elements. A handle is valid only while its element's fingerprint is unchanged.

import { PageFault } from "../../shared/fault";
import type { Handle } from "../../shared/wire";
import { nativeProperty } from "../dom/native";
import { isRedacted } from "../dom/selector-rules";
import { labelApartFromValue } from "./choices";
import { factsOf, hrefOf } from "./effects";
import { rowText } from "./row";

const instance = crypto.getRandomValues(new Uint32Array(4)).join("-");
const numbers = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((node) => elements.delete(node));
let lastNumber = 0;

export function handleOf(element: Element): Handle {
  let node = numbers.get(element);
  if (node === undefined) {
    node = ++lastNumber;
    numbers.set(element, node);
    elements.set(node, new WeakRef(element));
    collected.register(element, node);
  }
  return { instance, node, fingerprint: fingerprintOf(element) };
}

/** Throws `targetChanged` unless the handle is still valid. */
export function elementOf(handle: Handle): Element {
  const element = handle.instance === instance ? elements.get(handle.node)?.deref() : undefined;
  if (
    !element ||
    !isInDocument(element) ||
    isRedacted(element) ||
    fingerprintOf(element) !== handle.fingerprint
  ) {
    throw new PageFault({ type: "targetChanged" });
  }
  return element;
}

export function isInDocument(element: Element): boolean {
  return (
    nativeProperty(element, "isConnected") && nativeProperty(element, "ownerDocument") === document
  );
}

function fingerprintOf(element: Element): string {
  const { role, stableName } = factsOf(element);
  const name = labelApartFromValue(element) || stableName;
  // A list may make a button of whichever item has the focus.
  const kind = role === "generic" ? "button" : role;
  return digest(JSON.stringify([instance, kind, name, hrefOf(element), rowText(element)]));
}

/**
 * Two 32-bit multiplicative hashes. `crypto.subtle` is asynchronous and absent on plain HTTP. A
 * page cannot construct a collision, because it does not know `instance`.
 */
export function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ unit, 0xc2b2ae35) + low;
    high ^= high >>> 13;
  }
  return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
}
