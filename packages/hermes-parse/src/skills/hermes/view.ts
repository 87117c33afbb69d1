import type { FileText } from '../../files/guarded-reader.ts';
import type { HermesRelease } from '../../home/releases.ts';
import { emptyMap, type JsonObject, yamlField, yamlValue } from '../../syntax/yaml/node.ts';
import { isTruthy, pythonString } from '../../syntax/yaml/python-values.ts';
import { readAsHermes, type Reading } from '../frontmatter/read-frontmatter.ts';
import { firstTextLine } from '../frontmatter/split.ts';
import { variablesAsHermes } from '../frontmatter/variables.ts';
import { commandSlug } from './command-names.ts';
import { findFatalField, isDisabled, matchesPlainEnvironment, matchesPlatform } from './gates.ts';

/** Why Hermes does not list, or does not load, a skill. */
export type HermesObjection =
  | 'not_utf8'
  | 'other_platform'
  /** It is shown only in a container or to a kanban worker. */
  | 'other_environment'
  /** It is shown only where an application that it requires is installed. */
  | 'requires_app'
  | 'disabled'
  /** A field has a type that Hermes trips over. */
  | 'invalid_field'
  /** An earlier skill has the same name. */
  | 'duplicate_name'
  /** It lies where Hermes's list does not look. */
  | 'not_searched';

/** Hermes's own reading of a skill; outside a home, what it would be once installed. */
export interface HermesView {
  /** What Hermes's parser returns. */
  frontmatter: JsonObject;
  /** Its entry in `skills_list`, unless `unlistedBecause` is set. */
  listing: { name: string; description: string } | undefined;
  unlistedBecause: HermesObjection | undefined;
  /** Whether `skill_view` loads it anywhere, given a reference that is not ambiguous. */
  loads: boolean;
  refusedBecause: HermesObjection | undefined;
  /** The environment variables that Hermes asks for. */
  variables: string[];
  /** With its slash. A bundle or a quick command may still shadow it. */
  slashCommand: string | undefined;
  /** The ids of the skills that take its name, everywhere or in their project. */
  hiddenBy: string[];
  /** Hermes does not read the file as its author meant it. */
  misread: boolean;
}

export interface ViewContext {
  folderName: string;
  platform: NodeJS.Platform;
  release: HermesRelease;
  disabled: readonly string[];
  disabledText: string | undefined;
  searched: boolean;
}

/** Hermes's two readings of a file. Undefined where it cannot decode the file. */
export type HermesReadings = { whole: Reading; listed: Reading; isUtf8: boolean } | undefined;

export const LISTED_CHARACTERS = 4000;
const NAME_CHARACTERS = 64;
const DESCRIPTION_CHARACTERS = 1024;

export function readLikeHermes(
  file: FileText,
  meant: Reading,
  { has, yaml }: HermesRelease,
): HermesReadings {
  const isUtf8 = file.encoding === 'utf-8';
  if (!isUtf8 && !has.lenientSkillText) return undefined;
  const text = isUtf8 ? file.text : new TextDecoder().decode(file.bytes).replace(/\r\n?/g, '\n');
  const listedText = leading(text, LISTED_CHARACTERS - (file.bom && !has.lenientSkillText ? 1 : 0));
  return {
    whole: readAsHermes(text, meant, yaml),
    listed: readAsHermes(listedText, meant, yaml),
    isUtf8,
  };
}

/** The view of a skill taken alone. `settleListing` then weighs it against its neighbours. */
export function viewAlone(
  readings: HermesReadings,
  context: ViewContext,
): Omit<HermesView, 'misread' | 'hiddenBy'> {
  const fields = readings?.whole.fields ?? emptyMap();
  const listing = readings ? listEntry(readings.listed, context) : 'not_utf8';
  const refusedBecause = readings ? loadObjection(readings.whole, context) : 'not_utf8';
  // Where skills have a precedence, commands are made from the list.
  const isCandidate = typeof listing !== 'string' || !context.release.has.skillPrecedence;
  const offered = isCandidate && readings?.isUtf8 && offeredName(readings.whole, context, Infinity);
  const slug = typeof offered === 'object' ? commandSlug(offered.name, context.release) : '';
  return {
    frontmatter: yamlValue(fields) as JsonObject,
    listing: typeof listing === 'string' ? undefined : listing,
    unlistedBecause: typeof listing === 'string' ? listing : undefined,
    loads: refusedBecause === undefined,
    refusedBecause,
    variables: variablesAsHermes(fields),
    slashCommand: slug ? `/${slug}` : undefined,
  };
}

export function asDisabled(view: HermesView): HermesView {
  return { ...view, loads: false, refusedBecause: 'disabled' };
}

/** The name that `skills.disabled` and lookups compare. Undefined where it is not text. */
export function hermesName({ fields }: Reading, folderName: string): string | undefined {
  const name = yamlField(fields, 'name');
  if (!name) return folderName;
  return name.kind === 'string' ? name.value : undefined;
}

/** The name that a skill takes in Hermes's list, whether or not the list shows it. */
export function listName(readings: HermesReadings, context: ViewContext): string | undefined {
  if (!readings || !context.searched || listDescription(readings.listed) === undefined)
    return undefined;
  const name = hermesName(readings.listed, context.folderName);
  return name && leading(name, NAME_CHARACTERS);
}

/** The checks that the list and the slash commands share. */
function offeredName(
  reading: Reading,
  context: ViewContext,
  length: number,
): { name: string } | HermesObjection {
  if (!context.searched) return 'not_searched';
  if (!matchesPlatform(reading.fields, context.platform)) return 'other_platform';
  if (!matchesPlainEnvironment(reading.fields)) return 'other_environment';
  if (context.release.has.requiredApps && isTruthy(yamlField(reading.fields, 'requires_apps')))
    return 'requires_app';
  const whole = hermesName(reading, context.folderName);
  if (whole === undefined) return 'invalid_field';
  const name = leading(whole, length);
  return isDisabled(name, context.disabled, context.release) ? 'disabled' : { name };
}

function listEntry(
  reading: Reading,
  context: ViewContext,
): NonNullable<HermesView['listing']> | HermesObjection {
  const offered = offeredName(reading, context, NAME_CHARACTERS);
  if (typeof offered === 'string') return offered;
  const description = listDescription(reading);
  return description === undefined ? 'invalid_field' : { ...offered, description };
}

function listDescription(reading: Reading): string | undefined {
  const node = yamlField(reading.fields, 'description');
  const standIn = isTruthy(node) ? undefined : firstTextLine(reading.body);
  // Hermes takes the length of whatever it has by now.
  if (!standIn && node && !['string', 'list', 'map'].includes(node.kind)) return undefined;
  const description = standIn ?? (node ? pythonString(node) : '');
  if (leading(description, DESCRIPTION_CHARACTERS) === description) return description;
  return `${leading(description, DESCRIPTION_CHARACTERS - 3)}...`;
}

function loadObjection(reading: Reading, context: ViewContext): HermesObjection | undefined {
  if (!matchesPlatform(reading.fields, context.platform)) return 'other_platform';
  const name = hermesName(reading, context.folderName);
  if (name !== undefined && (context.disabledText ?? context.disabled).includes(name))
    return 'disabled';
  return findFatalField(reading.fields, context.release) && 'invalid_field';
}

/** Python's `text[:count]`, which counts code points. */
function leading(text: string, count: number): string {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count; taken++) end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  return text.slice(0, end);
}
