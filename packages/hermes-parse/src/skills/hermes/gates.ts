import type { HermesRelease } from '../../home/releases.ts';
import { yamlField, yamlItems, type YamlMap, type YamlNode } from '../../syntax/yaml/node.ts';
import { isTruthy, pythonString } from '../../syntax/yaml/python-values.ts';

const PLATFORM_NAMES = new Map([
  ['macos', 'darwin'],
  ['windows', 'win32'],
]);

/** Hermes shows skills for these only while it runs in one, which files cannot tell. */
const KNOWN_ENVIRONMENTS = new Set(['kanban', 'docker', 's6']);

const ESSENTIAL_SKILLS = new Set(['hermes-agent']);

export function isDisabled(
  name: string,
  disabled: readonly string[],
  { has }: HermesRelease,
): boolean {
  return disabled.includes(name) && !(has.essentialSkills && ESSENTIAL_SKILLS.has(name));
}

export function matchesPlatform(fields: YamlMap, platform: NodeJS.Platform): boolean {
  const wanted = gate(fields, 'platforms');
  if (!wanted) return true;
  return wanted.some(
    (name) =>
      platform.startsWith(PLATFORM_NAMES.get(name) ?? name) ||
      (platform === 'android' && ['linux', 'termux'].includes(name)),
  );
}

export function matchesPlainEnvironment(fields: YamlMap): boolean {
  return (
    gate(fields, 'environments')?.some((name) => name && !KNOWN_ENVIRONMENTS.has(name)) ?? true
  );
}

/** The field, if any, on which Hermes's `skill_view` raises an exception. */
export function findFatalField(
  fields: YamlMap,
  { has }: HermesRelease,
): { field: string; line: number; fix: string } | undefined {
  const settings = yamlField(fields, 'metadata', 'hermes');
  if (isTruthy(settings) && settings.kind !== 'map') {
    return { field: 'metadata.hermes', line: settings.line, fix: 'Make it a mapping.' };
  }
  for (const key of has.ignoredCommands ? ['env_vars'] : ['env_vars', 'commands']) {
    const node = yamlField(fields, 'prerequisites', key);
    if (isTruthy(node) && !['string', 'list', 'map'].includes(node.kind)) {
      return { field: `prerequisites.${key}`, line: node.line, fix: 'Make it a list.' };
    }
  }
  // These go into a JSON reply as they are.
  for (const field of ['name', 'description', 'compatibility', 'metadata']) {
    const node = yamlField(fields, field);
    const found = field === 'metadata' && node?.kind !== 'map' ? undefined : findNonJson(node);
    if (found) return { field, line: found.line, fix: `Write the ${found.kind} value in quotes.` };
  }
  return undefined;
}

function findNonJson(node: YamlNode | undefined): YamlNode | undefined {
  if (node?.kind === 'date' || node?.kind === 'binary') return node;
  if (node?.kind === 'map') return [...node.entries.values()].map(findNonJson).find(Boolean);
  return node?.kind === 'list' ? node.items.map(findNonJson).find(Boolean) : undefined;
}

function gate(fields: YamlMap, key: string): string[] | undefined {
  const node = yamlField(fields, key);
  if (!isTruthy(node)) return undefined;
  return yamlItems(node).map((item) => pythonString(item).trim().toLowerCase());
}
