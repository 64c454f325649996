// A model on loopback whose every move is made by the test.
import { EventEmitter, on, once } from "node:events";
import http from "node:http";
import { json } from "node:stream/consumers";

/**
 * @typedef {object} Tool A tool of the gateway, as a client offers it to the model.
 * @property {string} name
 * @property {object} schema
 * @property {boolean} [strict] Whether the model must send every argument.
 * @property {string} [namespace]
 *
 * @typedef {{text: string, images: string[]}} Result What the model is shown. Images are in Base64.
 * @typedef {{id: string, tool: Tool, args: object}} Call
 * @typedef {{call: Call} | {text: string}} Move
 *
 * @typedef {object} Api One vendor's format of requests and responses.
 * @property {RegExp} path
 * @property {(request: object) => Tool[]} tools
 * @property {(request: object, id: string) => Result} result
 * @property {(request: object, move: Move) => {events: object[]} | {body: object}} reply
 */

/** @param {Api} api */
export async function startModel(api) {
  const events = new EventEmitter();
  const turns = on(events, "turn");
  const server = http.createServer(async (incoming, response) => {
    const { pathname } = new URL(incoming.url, "http://model");
    if (incoming.method !== "POST" || !api.path.test(pathname))
      return response.writeHead(404).end();
    const request = await json(incoming);
    const answer = (move) => send(response, api.reply(request, move));
    // Clients also ask for such things as a title, without offering tools.
    if (api.tools(request).length === 0) return answer({ text: "OK" });
    events.emit("turn", { request, answer });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  let turn;
  let calls = 0;
  const nextTurn = async () => ([turn] = (await turns.next()).value);
  async function tools() {
    if (!turn) await nextTurn();
    return api.tools(turn.request);
  }
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    tools,

    /** @type {(name: string, args?: object) => Promise<Result>} */
    async call(name, args = {}) {
      const tool = (await tools()).find((each) => each.name.endsWith(name));
      if (!tool) throw new Error(`The client does not offer ${name}.`);
      const id = `call_${++calls}`;
      turn.answer({ call: { id, tool, args: tool.strict ? withNulls(args, tool.schema) : args } });
      await nextTurn();
      return api.result(turn.request, id);
    },

    /** @param {string} text */
    finish: (text) => turn.answer({ text }),

    /**
     * Fails whatever waits for the client's next request.
     * @param {Error} error
     */
    abort: (error) => events.listenerCount("error") > 0 && events.emit("error", error),

    close: () => server.close().closeAllConnections(),
  };
}

/**
 * @param {http.ServerResponse} response
 * @param {ReturnType<Api["reply"]>} reply
 */
function send(response, { events, body }) {
  if (body) {
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of events) {
    if (event.type) response.write(`event: ${event.type}\n`);
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/**
 * The arguments as a strict model must send them. Throws if the schema makes it invent a value.
 * @param {unknown} value
 * @param {object} schema
 * @returns {unknown}
 */
function withNulls(value, schema) {
  if (Array.isArray(value)) return value.map((item) => withNulls(item, schema.items));
  if (!schema.properties) return value;
  const members = Object.entries(schema.properties).map(([name, inner]) => {
    if (name in value) return [name, withNulls(value[name], inner)];
    const types = (inner.anyOf ?? [inner]).flatMap(({ type }) => type);
    if (!types.includes("null")) throw new Error(`A strict model cannot leave out ${name}.`);
    return [name, null];
  });
  return { ...value, ...Object.fromEntries(members) };
}
