// The native-messaging port, across a change of host.
import assert from "node:assert/strict";
import { test } from "node:test";
import { stubChrome } from "./support/chrome.mjs";
import { load } from "./support/load.mjs";

const REPLY = { reply: { id: 1, value: null } };
const QUESTION = { type: "ui", request: { type: "forgetReads" } };

async function start() {
  const { ports } = stubChrome();
  const link = await load("worker/link.ts");
  link.start({ message() {}, lost() {} });
  return { link, ports };
}

const CHANGES = {
  "a reconnection": ({ link, ports }) => {
    ports[0].onDisconnect.fire();
    link.connect();
  },
  "a takeover on the same port": ({ ports }) => ports[0].onMessage.fire({ type: "hello" }),
};

for (const [name, changeHost] of Object.entries(CHANGES)) {
  test(`a reply meant for an earlier host is dropped after ${name}`, async () => {
    const { link, ports } = await start();
    const stale = link.sender();
    changeHost({ link, ports });
    stale(REPLY);
    assert.deepEqual(ports.at(-1).sent, []);
    link.sender()(REPLY);
    assert.deepEqual(ports.at(-1).sent, [REPLY]);
  });

  test(`an open question ends without an answer after ${name}`, async () => {
    const { link, ports } = await start();
    const asking = link.ask(QUESTION);
    changeHost({ link, ports });
    assert.equal(await asking, undefined);
  });
}

test("each answer goes to the question with its id", async () => {
  const { link, ports } = await start();
  const asking = [link.ask(QUESTION), link.ask(QUESTION)];
  const [first, second] = ports[0].sent.map(({ question }) => question.id);
  ports[0].onMessage.fire({ type: "answer", id: second, answer: "second" });
  ports[0].onMessage.fire({ type: "answer", id: first, answer: "first" });
  assert.deepEqual(await Promise.all(asking), ["first", "second"]);
});
