/** A command's keys. Empty if the user has removed them, or another extension had them first. */
export async function shortcutOf(command: string): Promise<string> {
  const commands = await chrome.commands.getAll();
  return commands.find(({ name }) => name === command)?.shortcut ?? "";
}
