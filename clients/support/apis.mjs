// As much of each vendor's model API as a client needs to call tools.

/** @typedef {import("./model.mjs").Api} Api */

/** @type {(parts: {text?: string}[]) => string} */
const textOf = (parts) => parts.map(({ text = "" }) => text).join("");

/** @type {Api} */
export const ANTHROPIC = {
  path: /\/v1\/messages$/,
  tools: ({ tools = [] }) =>
    tools
      .filter(({ name }) => name.startsWith("mcp__chrome__"))
      .map(({ name, input_schema }) => ({ name, schema: input_schema })),
  result({ messages }, id) {
    const blocks = messages.flatMap(({ content }) => content);
    const { content } = blocks.find((block) => block.tool_use_id === id);
    const parts = typeof content === "string" ? [{ text: content }] : content;
    return { text: textOf(parts), images: parts.flatMap(({ source }) => source?.data ?? []) };
  },
  reply({ model }, { call, text }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const id = `msg_${call?.id ?? "text"}`;
    const message = { id, type: "message", role: "assistant", model, content: [], usage };
    const [block, delta] = call
      ? [
          { type: "tool_use", id: call.id, name: call.tool.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.args) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text },
        ];
    return {
      events: [
        { type: "message_start", message },
        { type: "content_block_start", index: 0, content_block: block },
        { type: "content_block_delta", index: 0, delta },
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
        { type: "message_stop" },
      ],
    };
  },
};

/** @type {Api} */
export const OPENAI = {
  path: /\/responses$/,
  // Codex puts each server's tools in a namespace.
  tools({ tools = [] }) {
    const group = tools.find(({ name }) => name?.startsWith("mcp__chrome"));
    return (group?.tools ?? tools).map(({ name, parameters, strict }) => ({
      name,
      schema: parameters,
      strict,
      namespace: group?.name,
    }));
  },
  result({ input }, id) {
    const { output } = input.findLast((item) => item.call_id === id);
    const parts = typeof output === "string" ? [{ text: output }] : output;
    const images = parts.flatMap(({ image_url }) => image_url?.split(",")[1] ?? []);
    return { text: textOf(parts), images };
  },
  reply({ model, stream }, { call, text }) {
    const item = call
      ? {
          type: "function_call",
          id: `fc_${call.id}`,
          call_id: call.id,
          namespace: call.tool.namespace,
          name: call.tool.name,
          arguments: JSON.stringify(call.args),
        }
      : {
          type: "message",
          id: "msg_text",
          role: "assistant",
          content: [{ type: "output_text", text, annotations: [] }],
        };
    const response = { id: `resp_${item.id}`, model, status: "completed", output: [item] };
    if (!stream) return { body: response };
    return {
      events: [
        { type: "response.created", response: { id: response.id } },
        { type: "response.output_item.done", output_index: 0, item },
        { type: "response.completed", response },
      ],
    };
  },
};

/** @type {Api} */
export const GOOGLE = {
  path: /:streamGenerateContent$/,
  tools: ({ tools = [] }) =>
    tools
      .flatMap(({ functionDeclarations = [] }) => functionDeclarations)
      .filter(({ name }) => name.startsWith("mcp_chrome_"))
      .map(({ name, parametersJsonSchema }) => ({ name, schema: parametersJsonSchema })),
  result({ contents }) {
    const { parts } = contents.at(-1);
    const { response, parts: inner = [] } = parts.find(
      (part) => part.functionResponse,
    ).functionResponse;
    const images = [...parts, ...inner].flatMap(({ inlineData }) => inlineData?.data ?? []);
    return { text: response.output ?? response.error, images };
  },
  reply(_request, { call, text }) {
    const part = call ? { functionCall: { name: call.tool.name, args: call.args } } : { text };
    const content = { role: "model", parts: [part] };
    return { events: [{ candidates: [{ content, finishReason: "STOP" }] }] };
  },
};
