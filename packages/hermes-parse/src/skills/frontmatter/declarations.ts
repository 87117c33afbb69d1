import type { DeclaredNeed } from '../../effects/skill-content.ts';
import type { HermesRelease } from '../../home/releases.ts';
import {
  type JsonValue,
  yamlField,
  yamlItems,
  type YamlMap,
  type YamlNode,
  yamlText,
  yamlTexts,
  yamlValueAsWritten,
} from '../../syntax/yaml/node.ts';
import { type Blueprint, readBlueprint } from './blueprint.ts';
import { isVariableName } from '../../secrets/secret-name.ts';
import { type DeclaredVariable, variablesAsMeant } from './variables.ts';

export interface Declared {
  name: string;
  /** The frontmatter field, such as `prerequisites.commands`. */
  field: string;
  line: number;
}

export interface ConfigKey extends Declared {
  description: string;
  default: JsonValue | undefined;
}

/** What a skill's frontmatter states, or plainly meant to. */
export interface Declarations {
  version: string | undefined;
  platforms: string[];
  environments: string[];
  tags: string[];
  relatedSkills: string[];
  variables: DeclaredVariable[];
  commands: Declared[];
  packages: Declared[];
  /** The programs that Hermes installs when the skill is viewed. */
  installs: Declared[];
  /** Relative to the Hermes home. */
  credentialFiles: Declared[];
  /** Set under `skills.config` in the home's `config.yaml`. */
  configKeys: ConfigKey[];
  /** Hermes offers the skill only when these are available. */
  requiredTools: Declared[];
  requiredToolsets: Declared[];
  blueprint: Blueprint | undefined;
}

const COMMAND_FIELDS = [
  'prerequisites.commands',
  'metadata.hermes.prerequisites.commands',
  'requires_apps',
  'requires.bins',
  'metadata.openclaw.requires.bins',
  'metadata.clawdbot.requires.bins',
];

export function readDeclarations(fields: YamlMap, { has }: HermesRelease): Declarations {
  const at = (field: string): YamlNode | undefined => yamlField(fields, ...field.split('.'));
  const declared = (...names: string[]): Declared[] =>
    names.flatMap((field) =>
      yamlItems(at(field)).flatMap((item) => {
        const name = yamlText(yamlField(item, 'path') ?? yamlField(item, 'name') ?? item)?.trim();
        return name ? { name, field, line: item.line } : [];
      }),
    );
  const labels = (key: string): string[] => {
    const nested = words(at(`metadata.hermes.${key}`));
    return nested.length > 0 ? nested : words(at(key));
  };
  return {
    version: yamlText(at('version') ?? at('metadata.version')),
    platforms: words(at('platforms')),
    environments: words(at('environments')),
    tags: labels('tags'),
    relatedSkills: labels('related_skills'),
    variables: variablesAsMeant(fields).filter(({ name }) => isVariableName(name)),
    commands: declared(...COMMAND_FIELDS),
    packages: declared('dependencies', 'prerequisites.pip'),
    installs: has.skillDeps ? declared('deps') : [],
    credentialFiles: declared('required_credential_files'),
    configKeys: yamlItems(at('metadata.hermes.config')).flatMap((item) => configKey(item) ?? []),
    requiredTools: declared('metadata.hermes.requires_tools'),
    requiredToolsets: declared('metadata.hermes.requires_toolsets'),
    blueprint: readBlueprint(fields),
  };
}

/** The declarations in the form that the effects engine takes. */
export function declaredNeeds(declarations: Declarations): DeclaredNeed[] {
  const as = (kind: DeclaredNeed['kind'], list: readonly Declared[]): DeclaredNeed[] =>
    list.map(({ name, field, line }) => ({ kind, name, field, line }));
  const { blueprint, variables } = declarations;
  const field = 'metadata.hermes.blueprint';
  return [
    ...variables.map(({ name, field, line, secret }): DeclaredNeed => ({
      kind: 'variable',
      name,
      field,
      line,
      secret,
    })),
    ...as('command', declarations.commands),
    ...as('package', declarations.packages),
    ...as('install', declarations.installs),
    ...as('credential_file', declarations.credentialFiles),
    ...as('config', declarations.configKeys),
    ...as('hermes_tool', declarations.requiredTools),
    ...as('toolset', declarations.requiredToolsets),
    ...as('blueprint', blueprint ? [{ name: blueprint.deliver, field, line: blueprint.line }] : []),
  ];
}

/** Undefined without both a key and a description, for Hermes then drops the entry. */
export function configKey(item: YamlNode): ConfigKey | undefined {
  const name = yamlText(yamlField(item, 'key'))?.trim();
  const description = yamlText(yamlField(item, 'description'))?.trim();
  if (!name || !description) return undefined;
  const value = yamlField(item, 'default');
  const field = 'metadata.hermes.config';
  return { name, field, line: item.line, description, default: value && yamlValueAsWritten(value) };
}

/** A list, or one string with commas. */
function words(node: YamlNode | undefined): string[] {
  if (node?.kind !== 'string') return yamlTexts(node);
  return node.value
    .replace(/^\[|\]$/g, '')
    .split(',')
    .flatMap((word) => word.trim().replace(/^["']|["']$/g, '') || []);
}
