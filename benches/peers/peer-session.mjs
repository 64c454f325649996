// Does a job of the suite with a peer, and charges it as little as any model could get away with:
// nothing for a wait or a stale ref, a snapshot only for a control or text that it has not seen,
// and one call for a run of fields where it can fill a form.
import fs from "node:fs";
import path from "node:path";
import { named, pick } from "../../jobs/support/controls.mjs";
import { startBrowser, until } from "../../tests/e2e/support/index.mjs";
import { PEERS } from "./dialects.mjs";

/** @returns {Promise<import("../../jobs/support/job.mjs").Session>} */
export async function peerSession(name, apps) {
  const hosts = Object.values(apps).map(({ origin }) => new URL(origin).host);
  const args = ["--remote-debugging-port=0"];
  const browser = await startBrowser({ extension: null, hosts, args });
  const client = { calls: 0, actions: 0, wastedCalls: 0, characters: 0, textCharacters: 0 };
  let peer;
  const attach = async () => {
    await (await browser.attach("about:blank")).close();
    const port = fs.readFileSync(path.join(browser.userDataDir, "DevToolsActivePort"), "utf8");
    peer = await PEERS[name](parseInt(port));
    return new PeerDriver(peer, client);
  };
  const close = () => Promise.resolve(peer?.close()).finally(browser.close);
  return { browser, client, attach, close };
}

class PeerDriver {
  #peer;
  #client;
  /** The controls of the latest snapshot that it was charged for. */
  #seen = [];
  /** `fill` or `click`, if the latest charge was for an action. */
  #last;

  constructor(peer, client) {
    this.#peer = peer;
    this.#client = client;
  }

  async read() {
    const snapshot = await this.#withText();
    this.#chargeLook(snapshot);
    return snapshot.replaceAll('\\"', '"');
  }

  async controlsAlone() {
    return this.#peer.snapshot();
  }

  async step({ tool, targets: { target }, args }) {
    if (tool === "wait_for") return this.#wait(args);
    const [snapshot, control] = await until(
      async () => {
        const shown = await this.#peer.snapshot();
        const found = pick(this.#peer.controlsIn(shown), target);
        return found && [shown, found];
      },
      { what: JSON.stringify(target) },
    );
    const isSeen =
      named(this.#seen, target).length > 0 || (!this.#last && pick(this.#seen, target));
    const isFilling = this.#last === "fill" && pick(this.#seen, target);
    if (target.index !== undefined || !(isSeen || isFilling)) this.#chargeLook(snapshot);
    const kind = tool !== "click" || target.role === "checkbox" ? "fill" : "click";
    const sharesCall = kind === "fill" && this.#last === "fill" && this.#peer.fillsForms;
    const answer = await this.#peer[tool](control.ref, args);
    if (!sharesCall) this.#charge(1, answer);
    this.#last = kind;
  }

  async #wait({ text, textGone, target }) {
    const shows = async () => (await this.#withText()).includes(text ?? textGone ?? target);
    const isMet = async () => (await shows()) === !textGone;
    await until(isMet, { timeout: 20_000, what: text ?? textGone ?? target });
  }

  #withText() {
    return (this.#peer.snapshotWithText ?? this.#peer.snapshot)();
  }

  #chargeLook(snapshot) {
    this.#charge(this.#last && this.#peer.actionsIncludeSnapshot ? 0 : 1, snapshot);
    this.#seen = this.#peer.controlsIn(snapshot);
    this.#last = undefined;
  }

  #charge(calls, text) {
    this.#client.calls += calls;
    this.#client.textCharacters += text.length;
  }
}
