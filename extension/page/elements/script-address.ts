// Addresses that run a script: https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-javascript:-url-special-case

const SCHEME = "javascript:";
/** What pages write so that a link goes nowhere, without white space and semicolons. */
const EMPTY_SCRIPT =
  /^(?:void\(?(?:0|null|false|''|"")?\)?|undefined|null|(?:return)?false|0|\{\}|\/\/)?$/;

export function isScriptAddress(url: string): boolean {
  return url.startsWith(SCHEME);
}

/** The absolute URL, if it is a script that does something. No other is ever run. */
export function scriptIn(url: string | null): string | null {
  if (url === null || !isScriptAddress(url)) return null;
  return EMPTY_SCRIPT.test(url.slice(SCHEME.length).replace(/[\s;]|%20/g, "")) ? null : url;
}
