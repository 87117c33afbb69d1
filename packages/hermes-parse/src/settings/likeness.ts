import { isSecretName } from '../secrets/secret-name.ts';
import { yamlItems, type YamlNode, yamlTexts } from '../syntax/yaml/node.ts';

const ADDRESS = /^[a-z][a-z\d+.-]*:\/\/\S+$/i;
const ADDRESS_KEY = /(?:^|_)(?:url|uri|endpoint|webhook)$/i;
const COMMAND_KEY =
  /(?:^|[_-])(?:cmd|commands?|exec|executable|script|bin|binary|program|launcher)(?:_path)?$/i;
/** A well-known program, a script, a path among programs, a word with a flag, or shell syntax. */
const COMMAND_TEXTS = [
  /^(?:\S*\/)?(?:sudo|(?:ba|z)?sh|curl|wget|ssh|nc|python[\d.]*|node|npx|uvx?|bunx|docker|pip3?|npm|git|rm|pwsh|powershell|osascript) +\S/,
  /^\S+\.(?:sh|bash|py|[cm]?js|rb|pl|ps1)(?:\s|$)/,
  /^\S*\/s?bin\/\S/,
  /^[a-z./~]\S* (?:\S+ ){0,3}--?[a-z]/,
  /\| *(?:ba)?sh\b| && |\$\(/,
];

/** What a value looks like, by its key and its text. A list of words may be one command. */
export function likenessOf(key: string, node: YamlNode): 'an address' | 'a command' | undefined {
  const text = yamlTexts(node).join(' ');
  if (text === '' || yamlItems(node).some(({ kind }) => kind !== 'string')) return undefined;
  const isAddress = ADDRESS.test(text) || (ADDRESS_KEY.test(key) && /[.$]/.test(text));
  if (isAddress) return node.kind === 'list' ? undefined : 'an address';
  if (COMMAND_KEY.test(key)) return 'a command';
  const isProseOrSecret = text.includes('\n') || isSecretName(key);
  return !isProseOrSecret && COMMAND_TEXTS.some((each) => each.test(text))
    ? 'a command'
    : undefined;
}
