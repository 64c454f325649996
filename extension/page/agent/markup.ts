// All that is known of chatgpt.com's markup. When the site changes, change this table.

const FORM = "form[data-chatgpt-composer]";

/** Each part's selectors: the older layout's, then the newer one's. */
export const MARKUP = {
  composer: ["#prompt-textarea", `${FORM} [data-composer-markdown]`],
  send: ['[data-testid="send-button"], #composer-submit-button', `${FORM} button[type=submit]`],
  stop: ['[data-testid="stop-button"]', `${FORM} button[aria-label="Stop"]`],
  message: ["[data-message-author-role]", "[data-chatgpt-search-unit-key]"],
  answer: [
    '[data-message-author-role="assistant"]',
    '[data-chatgpt-search-unit-key$=":assistant"]',
  ],
  finished: [
    '[data-testid="copy-turn-action-button"]',
    '.turn-action-controls button[aria-label="Copy"]',
  ],
  // The rest are the same in both.
  prose: [".markdown, pre"],
  notice: ['[role="alert"], [role="dialog"], [role="alertdialog"], .text-token-text-error'],
  failed: [
    '[data-testid="regenerate-thread-error-button"], .text-token-text-error, [role="alert"]',
  ],
  signIn: ['[data-testid="login-button"], a[href*="/auth/login"]'],
  challenge: [
    '#challenge-form, #challenge-stage, .cf-turnstile, [src*="challenges.cloudflare.com"]',
  ],
};

/** The site's wording, in English only. It is used for states that the markup does not show. */
export const WORDING = {
  signIn: /^(log|sign) ?in$/i,
  challenge: /^(just a moment|attention required)/i,
  usageLimit:
    /\b(reached|hit|exceeded)\b.{0,60}\b(limit|cap)\b|\b(usage (limit|cap)|limit reached|too many requests)\b/i,
};

export type Part = keyof typeof MARKUP;
