import { yamlField, type YamlNode, yamlText, yamlTexts } from '../syntax/yaml/node.ts';

/** A list of words as one shell command. */
export function commandLine(words: readonly string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');
}

/** What an MCP server's entry starts. Undefined for a remote one. */
export function serverCommand(server: YamlNode | undefined): string | undefined {
  const [address, program] = ['url', 'command'].map((key) =>
    yamlText(yamlField(server, key))?.trim(),
  );
  if (address || !program) return undefined;
  return commandLine([program, ...yamlTexts(yamlField(server, 'args'))]);
}
