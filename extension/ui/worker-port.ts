import type { Answer } from "../shared/wire";
import type { FromPage, PageRequest, ToPage, View } from "../shared/ui-protocol";

const RECONNECT_MS = 250;
const GONE: Answer = { type: "refused", message: "The extension restarted. Try again." };

/** A page's connection to the worker. It reconnects if the worker restarts. */
export class WorkerPort {
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  #port: chrome.runtime.Port | undefined;
  #lastId = 0;

  constructor(private readonly onView: (view: View) => void) {
    this.#connect();
  }

  request(request: PageRequest): Promise<Answer> {
    const port = this.#port;
    if (!port) return Promise.resolve(GONE);
    const id = ++this.#lastId;
    port.postMessage({ id, request } satisfies FromPage);
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  #connect(): void {
    this.#port = chrome.runtime.connect();
    this.#port.onMessage.addListener((message: ToPage) => {
      if ("view" in message) {
        this.onView(message.view);
        return;
      }
      this.#waiting.get(message.id)?.(message.answer);
      this.#waiting.delete(message.id);
    });
    this.#port.onDisconnect.addListener(() => {
      this.#port = undefined;
      for (const resolve of this.#waiting.values()) resolve(GONE);
      this.#waiting.clear();
      setTimeout(() => {
        this.#connect();
      }, RECONNECT_MS);
    });
  }
}
