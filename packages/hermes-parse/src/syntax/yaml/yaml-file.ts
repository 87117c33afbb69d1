import type { GuardedReader, ReadOptions } from '../../files/guarded-reader.ts';
import type { YamlDialect } from './dialect.ts';
import { emptyMap, type YamlMap } from './node.ts';
import { readYaml } from './read-yaml.ts';

/**
 * Reads a settings file: one mapping, in UTF-8. Where Hermes could not use the file, this reports
 * why and returns undefined. A missing file is no fault, and an empty one is an empty mapping.
 */
export function readYamlFile(
  reader: GuardedReader,
  path: string,
  { dialect, ...options }: ReadOptions & { dialect?: YamlDialect } = {},
): YamlMap | undefined {
  const file = reader.readText(path, options);
  if (!file.ok) return undefined;
  const fail = (code: string, message: string, line?: number): undefined => {
    reader.report(path, { code, severity: 'error', line, message });
  };
  if (file.encoding !== 'utf-8') {
    return fail('not_utf8', 'It is not UTF-8, so Hermes ignores all of it. Save it as UTF-8.');
  }
  const yaml = readYaml(file.text, 1, dialect);
  if (!yaml.ok) {
    const outcome =
      yaml.code === 'yaml_limit' ? 'It was not read' : 'Hermes ignores this invalid YAML file';
    return fail(yaml.code, `${outcome}: ${yaml.cause}.`, yaml.line);
  }
  if (yaml.root.kind === 'map') return yaml.root;
  if (yaml.root.kind === 'null') return emptyMap();
  return fail('not_a_mapping', 'It is not a "key: value" mapping, so Hermes ignores it.');
}
