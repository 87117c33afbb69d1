import type { FileText } from '../../files/guarded-reader.ts';
import { emptyMap, type JsonObject, yamlField, yamlValue } from '../../syntax/yaml/node.ts';
import { isTruthy, pythonString } from '../../syntax/yaml/python-values.ts';
import { readAsHermes, type Reading } from '../frontmatter/read-frontmatter.ts';
import { firstTextLine } from '../frontmatter/split.ts';
import { variablesAsHermes } from '../frontmatter/variables.ts';
import { commandSlug } from './command-names.ts';
import { findFatalField, matchesPlainEnvironment, matchesPlatform } from './gates.ts';

/** Why Hermes does not list, or does not load, a skill. */
export type HermesObjection =
  | 'not_utf8'
  | 'other_platform'
  /** It is shown only in a container or to a kanban worker. */
  | 'other_environment'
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
  /** Whether `skill_view` loads it, given a reference that is not ambiguous. */
  loads: boolean;
  refusedBecause: HermesObjection | undefined;
  /** The environment variables that Hermes asks for. */
  variables: string[];
  /** With its slash. A bundle or a quick command may still shadow it. */
  slashCommand: string | undefined;
  /** Hermes does not read the file as its author meant it. */
  misread: boolean;
}

export interface ViewContext {
  folderName: string;
  platform: NodeJS.Platform;
  disabled: ReadonlySet<string>;
  searched: boolean;
}

/** Hermes's two readings of a file. Undefined where it cannot decode the file. */
export type HermesReadings = { whole: Reading; listed: Reading } | undefined;

export const LISTED_CHARACTERS = 4000;
const NAME_CHARACTERS = 64;
const DESCRIPTION_CHARACTERS = 1024;

export function readLikeHermes(file: FileText, meant: Reading): HermesReadings {
  const { encoding, text } = file;
  if (encoding !== 'utf-8') return undefined;
  const listedText = leading(text, LISTED_CHARACTERS - (file.bom ? 1 : 0));
  return { whole: readAsHermes(text, meant), listed: readAsHermes(listedText, meant) };
}

/** The view of a skill taken alone. `settleNames` then weighs it against its neighbours. */
export function viewAlone(
  readings: HermesReadings,
  context: ViewContext,
): Omit<HermesView, 'misread'> {
  const fields = readings?.whole.fields ?? emptyMap();
  const listing = readings ? listEntry(readings.listed, context) : 'not_utf8';
  const refusedBecause = readings ? loadObjection(readings.whole, context) : 'not_utf8';
  const offered = readings && offeredName(readings.whole, context, Infinity);
  const slug = typeof offered === 'object' ? commandSlug(offered.name) : '';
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

/** The name that `skills.disabled` and lookups compare. Undefined where it is not text. */
export function hermesName({ fields }: Reading, folderName: string): string | undefined {
  const name = yamlField(fields, 'name');
  if (!name) return folderName;
  return name.kind === 'string' ? name.value : undefined;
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
  const whole = hermesName(reading, context.folderName);
  if (whole === undefined) return 'invalid_field';
  const name = leading(whole, length);
  return context.disabled.has(name) ? 'disabled' : { name };
}

function listEntry(
  reading: Reading,
  context: ViewContext,
): NonNullable<HermesView['listing']> | HermesObjection {
  const offered = offeredName(reading, context, NAME_CHARACTERS);
  if (typeof offered === 'string') return offered;
  const node = yamlField(reading.fields, 'description');
  const standIn = isTruthy(node) ? undefined : firstTextLine(reading.body);
  // Hermes takes the length of whatever it has by now.
  if (!standIn && node && !['string', 'list', 'map'].includes(node.kind)) return 'invalid_field';
  const description = standIn ?? (node ? pythonString(node) : '');
  if (leading(description, DESCRIPTION_CHARACTERS) === description)
    return { ...offered, description };
  return { ...offered, description: `${leading(description, DESCRIPTION_CHARACTERS - 3)}...` };
}

function loadObjection(reading: Reading, context: ViewContext): HermesObjection | undefined {
  if (!matchesPlatform(reading.fields, context.platform)) return 'other_platform';
  const name = hermesName(reading, context.folderName);
  if (name !== undefined && context.disabled.has(name)) return 'disabled';
  return findFatalField(reading.fields) && 'invalid_field';
}

/** Python's `text[:count]`, which counts code points. */
function leading(text: string, count: number): string {
  if (text.length <= count) return text;
  let end = 0;
  for (let taken = 0; taken < count; taken++) end += (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
  return text.slice(0, end);
}
