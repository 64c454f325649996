// Shortening a string without splitting a character.

/** The first `max` units, or one fewer rather than half a character. */
export function truncate(text: string, max: number): string {
  if (text.length <= max) return text;
  return text.slice(0, (text.charCodeAt(max) & 0xfc00) === 0xdc00 ? max - 1 : max);
}
