import { LIMITS } from '../../limits.ts';
import { textNode, type YamlMap, type YamlNode } from '../../syntax/yaml/node.ts';
import { readYaml } from '../../syntax/yaml/read-yaml.ts';

const TOP_LEVEL_KEY = /^([\w.-]+):(.*)$/;
const LINE_VALUE = /^(\s*(?:- +)?(?:[\w.-]+: +)?)(\S.*)$/;

interface Field {
  key: string;
  line: number;
  /** From after the colon to the next field. */
  lines: string[];
}

/** What the author of invalid frontmatter meant: each top-level field is read, or mended, alone. */
export function recoverFields(yaml: string, firstLine: number): YamlMap {
  const fields: Field[] = [];
  const lines = yaml.slice(0, LIMITS.yamlCharacters).split('\n', LIMITS.recoveredLines);
  for (const [index, line] of lines.entries()) {
    const [, key, rest = ''] = TOP_LEVEL_KEY.exec(line) ?? [];
    if (key) fields.push({ key, line: firstLine + index, lines: [rest] });
    else fields.at(-1)?.lines.push(line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)));
  }
  const entries = new Map(fields.map((field) => [field.key, recoverValue(field)]));
  return { kind: 'map', entries, line: firstLine };
}

function recoverValue({ line, lines }: Field): YamlNode {
  const isNested = lines[0]?.trim() === '';
  return (
    readValue(lines, line) ??
    (isNested ? readValue(lines.map(quoteIfInvalid), line) : undefined) ??
    textNode(
      unquote(
        lines
          .map((text) => text.trim())
          .join(' ')
          .trim(),
      ),
      line,
    )
  );
}

function readValue(lines: string[], line: number): YamlNode | undefined {
  const yaml = readYaml(`key: ${lines.join('\n')}`, line);
  return yaml.ok && yaml.root.kind === 'map' ? yaml.root.entries.get('key') : undefined;
}

function quoteIfInvalid(line: string): string {
  const [, lead = '', value] = LINE_VALUE.exec(line) ?? [];
  if (!value || /^[\w.-]+:\s*$/.test(value) || readValue([value], 1)) return line;
  return lead + JSON.stringify(unquote(value.trim()));
}

function unquote(text: string): string {
  return /^(["']).*\1$/.test(text) ? text.slice(1, -1) : text;
}
