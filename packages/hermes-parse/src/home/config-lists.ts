import { yamlItems, type YamlNode } from '../syntax/yaml/node.ts';
import { pythonString } from '../syntax/yaml/python-values.ts';

/** One item of a Python list literal: a string, a number or a constant. */
const ITEM = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|-?\d+(?:\.\d+)?|True|False|None`;
const LIST = new RegExp(String.raw`^\[\s*(?:(?:${ITEM})\s*(?:,\s*|(?=\])))*\]$`);

/** A list's items as text, or any other value as a list of one. */
export function names(node: YamlNode | undefined): string[] {
  return yamlItems(node).flatMap((item) => pythonString(item).trim() || []);
}

/** The names in a string that spells a list, as `hermes config set` may leave one. */
export function namesInString(node: YamlNode | undefined): string[] | undefined {
  if (node?.kind !== 'string' || !LIST.test(node.value.trim())) return undefined;
  return (node.value.match(new RegExp(ITEM, 'g')) ?? []).flatMap(
    (item) => unescape(/^["']/.test(item) ? item.slice(1, -1) : item).trim() || [],
  );
}

function unescape(text: string): string {
  return text.replace(
    /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(["'\\]))/g,
    (_, wide?: string, narrow?: string, plain?: string) =>
      plain ?? String.fromCharCode(parseInt(wide ?? narrow ?? '', 16)),
  );
}
