// The only file that knows the format of a tool's result.

/**
 * @typedef {object} Control
 * @property {string} ref
 * @property {string} role
 * @property {string} name
 * @property {string} [value]
 * @property {string} [nearby]
 *
 * @typedef {object} Result What one call showed.
 * @property {number} characters All of it, as the client received it.
 * @property {string} printed Its text block.
 * @property {{code: string, message: string, acted?: string, reason?: string}} [error]
 * @property {string} [text] A page's text.
 * @property {number} [nextOffset] Where that text goes on, if it was cut.
 * @property {string} [note] What was left out of it.
 * @property {Control[]} controls
 * @property {{text: string, href: string}[]} links
 * @property {{tabId: number, title: string, url: string}[]} tabs
 * @property {number[]} openedTabs
 */

/**
 * @param {{content: {text: string}[], structuredContent: any}} raw
 * @returns {Result}
 */
export function parseResult(raw) {
  const { error, page, elements = [], tabs = [], result } = raw.structuredContent;
  const { acted, reason } = error?.details ?? {};
  const links = elements.filter(({ href }) => href).map(({ name, href }) => ({ text: name, href }));
  return {
    characters: JSON.stringify(raw).length,
    printed: raw.content[0].text,
    error: error && { code: error.code, message: error.message, acted, reason },
    text: page?.text,
    nextOffset: page?.truncated ? page.offset + page.returnedCharacters : undefined,
    note: page?.note,
    controls: [...elements, ...(error?.details?.candidates ?? [])],
    links: [...(page?.links ?? []), ...links],
    tabs,
    openedTabs: (result?.openedTabs ?? []).map((tab) => tab.tabId),
  };
}
