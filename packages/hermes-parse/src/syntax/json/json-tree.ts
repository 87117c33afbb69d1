import type { GuardedReader, ReadOptions } from '../../files/guarded-reader.ts';
import type { YamlMap } from '../yaml/node.ts';
import { readYaml } from '../yaml/read-yaml.ts';
import { parseJson } from './parse-json.ts';

/** Reads a file that must be one JSON object as a tree with line numbers, or reports why not. */
export function readJsonTree(
  reader: GuardedReader,
  path: string,
  options?: ReadOptions,
): YamlMap | undefined {
  const file = reader.readText(path, options);
  if (!file.ok) return undefined;
  const fail = (code: string, message: string, line?: number): undefined => {
    reader.report(path, { code, severity: 'error', line, message });
  };
  if (file.encoding !== 'utf-8')
    return fail('not_utf8', 'It is not UTF-8, so Hermes ignores all of it. Save it as UTF-8.');
  // JSON is YAML too, once no tab indents it.
  const tree = readYaml(file.text.replaceAll('\t', ' '));
  if (!tree.ok && tree.code === 'yaml_limit')
    return fail(tree.code, `It was not read: ${tree.cause}.`, tree.line);
  const json = parseJson(file.text);
  if (!json.ok || json.controlLine !== undefined) {
    const [cause, line] = json.ok
      ? ['a string holds a control character', json.controlLine]
      : [json.cause, json.line];
    return fail('json_invalid', `Hermes ignores this invalid JSON file: ${cause}.`, line);
  }
  if (!tree.ok) return fail('unreadable', `It was not read: ${tree.cause}.`, tree.line);
  if (tree.root.kind === 'map') return tree.root;
  return fail('json_invalid', 'It is not a JSON object, so Hermes ignores it.');
}
