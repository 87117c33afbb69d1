import { isVariableName } from '../../secrets/secret-name.ts';
import {
  yamlField,
  yamlItems,
  type YamlMap,
  type YamlNode,
  yamlText,
} from '../../syntax/yaml/node.ts';
import { isTruthy, pythonString } from '../../syntax/yaml/python-values.ts';

export interface DeclaredVariable {
  name: string;
  /** The field that declares it first, such as `prerequisites.env_vars`. */
  field: string;
  line: number;
  optional: boolean;
  /** The declaration itself says that it is a secret. */
  secret: boolean;
  /** What to ask the user. */
  prompt: string | undefined;
}

/** The fields that Hermes reads, in its order. */
const HERMES_FIELDS = [
  'required_environment_variables',
  'setup.collect_secrets',
  'prerequisites.env_vars',
];

/** Spellings that Hermes ignores, but which authors and other agents use for the same thing. */
const OTHER_FIELDS = [
  'metadata.hermes.required_environment_variables',
  'metadata.hermes.prerequisites.env_vars',
  'prerequisites.env',
  'requires.env',
  'metadata.openclaw.requires.env',
  'metadata.clawdbot.requires.env',
];

/** Every entry that the author wrote, once each; a name may be invalid. */
export function variablesAsMeant(fields: YamlMap): DeclaredVariable[] {
  const variables = new Map<string, DeclaredVariable>();
  for (const field of [...HERMES_FIELDS, ...OTHER_FIELDS]) {
    for (const item of yamlItems(yamlField(fields, ...field.split('.')))) {
      const marked = yamlField(item, 'secret');
      const text = yamlText(yamlField(item, 'name') ?? yamlField(item, 'env_var') ?? item) ?? '';
      for (const name of text.split(',').flatMap((part) => part.trim() || [])) {
        const secret = marked ? isTruthy(marked) : field === 'setup.collect_secrets';
        const earlier = variables.get(name);
        if (earlier) {
          earlier.secret ||= secret;
          continue;
        }
        const optional = isTruthy(yamlField(item, 'optional'));
        const prompt = yamlText(yamlField(item, 'prompt') ?? yamlField(item, 'description'));
        variables.set(name, { name, field, line: item.line, optional, secret, prompt });
      }
    }
  }
  return [...variables.values()];
}

/** The names that Hermes asks for and passes into sandboxes. It is stricter about shapes. */
export function variablesAsHermes(fields: YamlMap): string[] {
  const [required, secrets, legacy] = HERMES_FIELDS.map((field) =>
    yamlField(fields, ...field.split('.')),
  );
  const entries = (node: YamlNode | undefined): YamlNode[] =>
    node?.kind === 'map' || node?.kind === 'list' ? yamlItems(node) : [];
  const named = (item: YamlNode, ...keys: string[]): YamlNode[] =>
    keys
      .map((key) => yamlField(item, key))
      .filter(isTruthy)
      .slice(0, 1);

  const names = [
    ...entries(required).flatMap((item) =>
      item.kind === 'string' ? item : named(item, 'name', 'env_var'),
    ),
    ...entries(secrets).flatMap((item) => named(item, 'env_var')),
    ...(isTruthy(legacy) ? yamlItems(legacy) : []),
  ].map((node) => pythonString(node).trim());
  // Python iterates over a mapping's keys.
  const legacyKeys = legacy?.kind === 'map' ? legacy.entries.keys() : [];
  return [...new Set([...names, ...legacyKeys].filter(isVariableName))];
}
