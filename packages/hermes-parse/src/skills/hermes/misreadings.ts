import { posix } from 'node:path';
import type { Diagnostic } from '../../diagnostic.ts';
import { looksBinary } from '../../files/decode-text.ts';
import type { FileText } from '../../files/guarded-reader.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { LIMITS, ourLimit } from '../../limits.ts';
import { yamlField, yamlItems, type YamlMap } from '../../syntax/yaml/node.ts';
import { configKey, type Declarations } from '../frontmatter/declarations.ts';
import type { Reading } from '../frontmatter/read-frontmatter.ts';
import { isVariableName } from '../../secrets/secret-name.ts';
import { variablesAsHermes, variablesAsMeant } from '../frontmatter/variables.ts';
import { findFatalField, matchesPlatform } from './gates.ts';
import { type HermesReadings, LISTED_CHARACTERS } from './view.ts';

export type Misreading = Omit<Diagnostic, 'file'>;

const SYSTEMS: NodeJS.Platform[] = ['linux', 'darwin', 'win32', 'android'];

/** Where Hermes would not read the file as its author meant. Only the first cause is given. */
export function findMisreadings(
  file: FileText,
  meant: Reading,
  hermes: HermesReadings,
  release: HermesRelease,
): Misreading[] {
  const isNoise = looksBinary(file.bytes);
  if (!hermes || isNoise || file.encoding !== 'utf-8') {
    const named = file.encoding === 'invalid-utf-8' ? 'not valid UTF-8' : 'UTF-16';
    const encoding = isNoise ? 'binary, or UTF-16 without a byte order mark' : named;
    const outcome = hermes ? 'reads some or all of it as noise' : 'neither lists nor loads it';
    const message = `It is ${encoding}, so Hermes ${outcome}. Save it as UTF-8.`;
    return [{ code: 'not_utf8', severity: 'error', message }];
  }
  const { whole, listed } = hermes;
  if (whole.yaml === undefined && meant.body !== file.text) {
    const message =
      'Hermes ignores this frontmatter. The file must start with "---", and the closing "---" needs a line of its own and a line break after it.';
    return [warning('frontmatter_ignored', meant.yamlLine, message)];
  }
  if (whole.parsed?.ok === false) {
    const { code, line, cause } = whole.parsed;
    const message =
      code === 'yaml_limit'
        ? `The frontmatter was only partly read: ${cause}. Hermes has no such limit, and may read it differently.`
        : `The frontmatter is not valid YAML: ${cause}. Hermes splits each line at its first colon instead${fallbackEffects(meant.fields, whole.fields)}.`;
    return [{ code, severity: 'error', line, message }];
  }
  const notes = fieldMisreadings(whole.fields, release);
  if (whole.yaml === undefined || listed.yaml !== undefined) return notes;
  const message = `Hermes's list reads only ${LISTED_CHARACTERS} characters, so it misses this frontmatter and shows the folder's name. Shorten it.`;
  return [warning('frontmatter_too_long', whole.bodyLine - 1, message), ...notes];
}

/** Faults that Hermes and we read alike. */
export function findOversights(
  { parsed, fields, body, yaml = '', yamlLine }: Reading,
  { credentialFiles }: Declarations,
): Misreading[] {
  const notes: Misreading[] = [];
  if (!parsed || (parsed.ok && parsed.root.kind !== 'map')) {
    const message = body.startsWith('---')
      ? 'The frontmatter has no closing "---" line, so Hermes reads it as part of the body.'
      : 'It has no frontmatter fields, so Hermes names it after its folder. Add a name and a description.';
    notes.push(warning('frontmatter_missing', 1, message));
  }
  if (parsed?.ok === false && yaml.trimEnd().split('\n').length > LIMITS.recoveredLines) {
    const message = `What it declares from here on is past ${ourLimit(LIMITS.recoveredLines, 'lines of invalid frontmatter')}, and was not read. Mend the YAML.`;
    const line = yamlLine + LIMITS.recoveredLines;
    notes.push({ code: 'yaml_limit', severity: 'error', line, message });
  }
  for (const { key, line } of parsed?.ok ? parsed.duplicateKeys : []) {
    notes.push(warning('duplicate_key', line, `The key "${key}" is set twice; the last one wins.`));
  }
  for (const { name, field, line } of variablesAsMeant(fields)) {
    if (isVariableName(name)) continue;
    const message = `An entry of ${field} is not a variable name, so Hermes drops it.`;
    notes.push(warning('declaration_dropped', line, message));
  }
  for (const item of yamlItems(yamlField(fields, 'metadata', 'hermes', 'config'))) {
    if (configKey(item)) continue;
    const message =
      'Hermes drops an entry of metadata.hermes.config that lacks a key or a description.';
    notes.push(warning('declaration_dropped', item.line, message));
  }
  for (const { name, line } of credentialFiles) {
    if (!/^(?:[/~]|\.\.\/)/.test(posix.normalize(name))) continue;
    const message =
      'This credential file is outside the Hermes home, so Hermes counts it as missing.';
    notes.push(warning('credential_file_outside_home', line, message));
  }
  const blueprint = yamlField(fields, 'metadata', 'hermes', 'blueprint');
  const toolsets = yamlField(blueprint, 'enabled_toolsets')?.kind ?? 'null';
  const isSound = yamlField(blueprint, 'schedule') && ['null', 'list'].includes(toolsets);
  if (blueprint && blueprint.kind !== 'null' && !isSound) {
    const message =
      'Hermes refuses this blueprint: it needs a schedule, and enabled_toolsets must be a list.';
    notes.push(warning('blueprint_invalid', blueprint.line, message));
  }
  return notes;
}

function fieldMisreadings(fields: YamlMap, release: HermesRelease): Misreading[] {
  const notes: Misreading[] = [];
  for (const field of ['name', 'description']) {
    const node = yamlField(fields, field);
    if (!node || node.kind === 'string' || (field === 'description' && node.kind === 'null'))
      continue;
    const message = `YAML reads the ${field} as ${node.kind}, not as text, so Hermes does not list the skill as written. Put it in quotes.`;
    notes.push(warning('field_not_text', node.line, message));
  }
  const fatal = findFatalField(fields, release);
  if (fatal) {
    const message = `Hermes fails on ${fatal.field}, and cannot load the skill. ${fatal.fix}`;
    notes.push({ code: 'load_fails', severity: 'error', line: fatal.line, message });
  }
  if (matchesNoSystem(fields)) {
    const message =
      'Hermes matches platforms to no system, so it never lists or loads the skill. Use a list of linux, macos and windows, or leave it out.';
    notes.push(warning('platforms_unknown', yamlField(fields, 'platforms')?.line, message));
  }
  for (const { name, field, line } of lostVariables(fields, fields)) {
    const message = `Hermes does not read ${name} from ${field}. List it under required_environment_variables.`;
    notes.push({ code: 'variable_ignored', severity: 'info', line, message });
  }
  return notes;
}

function fallbackEffects(meant: YamlMap, read: YamlMap): string {
  const lost = lostVariables(meant, read).map(({ name }) => name);
  const replaced = ['name', 'description'].filter(
    (field) => yamlField(meant, field)?.line !== yamlField(read, field)?.line,
  );
  const effects = [
    ...replaced.map((field) => `takes the ${field} from another line`),
    ...(lost.length > 0 ? [`loses ${lost.slice(0, 10).join(', ')}`] : []),
    ...(yamlField(meant, 'metadata', 'hermes') ? ['loses metadata.hermes'] : []),
    ...(matchesNoSystem(read) ? ['refuses the skill on every platform'] : []),
  ];
  return effects.length > 0 ? `, and so ${effects.join(' and ')}` : '';
}

function lostVariables(meant: YamlMap, read: YamlMap): ReturnType<typeof variablesAsMeant> {
  const kept = new Set(variablesAsHermes(read));
  return variablesAsMeant(meant).filter(({ name }) => isVariableName(name) && !kept.has(name));
}

function matchesNoSystem(fields: YamlMap): boolean {
  return !SYSTEMS.some((system) => matchesPlatform(fields, system));
}

function warning(code: string, line: number | undefined, message: string): Misreading {
  return { code, severity: 'warning', line, message };
}
