import type { YamlDialect } from '../../syntax/yaml/dialect.ts';
import { emptyMap, textNode, type YamlMap } from '../../syntax/yaml/node.ts';
import { readYaml, type YamlResult } from '../../syntax/yaml/read-yaml.ts';
import { recoverFields } from './recover.ts';
import { type SkillParts, splitAsHermes, splitAsMeant } from './split.ts';

/** One reading of a `SKILL.md`. */
export interface Reading extends SkillParts {
  fields: YamlMap;
  /** Undefined where there is no frontmatter. */
  parsed: YamlResult | undefined;
}

/** What the author meant, even where the YAML is invalid. */
export function readAsMeant(text: string, dialect: YamlDialect): Reading {
  const parts = splitAsMeant(text);
  if (parts.yaml === undefined) return { ...parts, parsed: undefined, fields: emptyMap() };
  const parsed = readYaml(parts.yaml, parts.yamlLine, dialect);
  const fields = parsed.ok ? fieldsOf(parsed) : recoverFields(parts.yaml, parts.yamlLine);
  return { ...parts, parsed, fields };
}

/**
 * What Hermes's `parse_frontmatter` makes of a text.
 * @param meant Saves a second parse where both see the same YAML, as they nearly always do.
 */
export function readAsHermes(text: string, meant: Reading, dialect: YamlDialect): Reading {
  const parts = splitAsHermes(text);
  if (parts.yaml === undefined) return { ...parts, parsed: undefined, fields: emptyMap() };
  const parsed = (parts.yaml === meant.yaml && meant.parsed) || readYaml(parts.yaml, 1, dialect);
  if (parsed.ok) return { ...parts, parsed, fields: fieldsOf(parsed) };
  // Hermes has no limits, so past ours the recovered fields are the best guess at its reading.
  const fields = parsed.code === 'yaml_limit' ? meant.fields : splitAtColons(parts.yaml);
  return { ...parts, parsed, fields };
}

function fieldsOf({ root }: YamlResult & { ok: true }): YamlMap {
  return root.kind === 'map' ? root : emptyMap();
}

/** Hermes's fallback: every line, however deep, becomes a top-level string. */
function splitAtColons(yaml: string): YamlMap {
  const fields = emptyMap();
  for (const [index, line] of yaml.split('\n').entries()) {
    const colon = line.indexOf(':');
    if (colon < 0) continue;
    const value = textNode(line.slice(colon + 1).trim(), index + 1);
    fields.entries.set(line.slice(0, colon).trim(), value);
  }
  return fields;
}
