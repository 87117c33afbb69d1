import { fileURLToPath } from 'node:url';
import type { EffectKind } from '../analysis.ts';
import { type HermesTool, hermesTool } from './hermes-tools.ts';
import { decoded, splitWords, strip } from './python-text.ts';
import { type PatchOperation, readPatch } from './read-patch.ts';

type Arguments = Readonly<Record<string, unknown>>;

/** A call's arguments by what they mean to Hermes. Paths are as the model wrote them. */
export interface CallReading {
  name: string;
  tool: HermesTool | undefined;
  /** The tool of a plugin, an MCP server or a hosted app, which alone knows what it does. */
  isForeign: boolean;
  /** Those of its action. */
  effects: readonly EffectKind[];
  /** It would change Hermes's own set-up, or open its vault. */
  administers: boolean;
  reads: string[];
  /** Where `path` does not exist, Hermes searches those of its `parts` that do. */
  search: { path: string; parts: string[] } | undefined;
  pattern: string | undefined;
  writes: string[];
  patch: PatchOperation[];
  workdir: string | undefined;
  /** Each with its scheme. */
  urls: string[];
  commands: string[];
  code: string[];
  scripts: string[];
  recipient: string | undefined;
  deliveries: string[];
  /** The calls that this one makes in its place. */
  relayed: CallReading[];
}

const WEB_URL = /^(?:https?|wss?):\/\//i;
const FILE_URL = /^(?:view-source:)?(file:.*)/is;
const SCHEME_OR_PATH = /^(?:[a-z][a-z\d+-]*:(?!\d)|\.{0,2}\/(?!\/)|~)/i;

/** The one reading of a call, for the effects engine and for whoever enforces a grant. */
export function readToolCall(name: string, args: Arguments): CallReading {
  const tool = hermesTool(name);
  const texts = (...places: (string | readonly string[] | undefined)[]): string[] =>
    places.flat().flatMap((place) => (place === undefined ? [] : textsAt(args, place)));
  const stripped = (places?: readonly string[]): string[] =>
    texts(places).map(strip).filter(Boolean);

  const action = stripped(['action']).join().toLowerCase();
  const ofAction =
    tool?.actions && Object.hasOwn(tool.actions, action) ? tool.actions[action] : undefined;
  const pages = stripped(tool?.pages);
  return {
    name,
    tool,
    isForeign: tool?.effects.includes('plugin_tool') ?? true,
    effects: ofAction ?? tool?.effects ?? [],
    administers: tool?.administers === true && ofAction === undefined,
    reads: [
      ...new Set([
        ...texts(tool?.reads),
        ...texts(tool?.media).flatMap(pathsOfMedium),
        ...pages.flatMap(pathOfFileUrl),
      ]),
    ],
    search: tool?.search === undefined ? undefined : searchOf(texts(tool.search)[0]),
    pattern: texts(tool?.pattern)[0],
    writes: texts(tool?.writes),
    patch: texts(tool?.patch).flatMap(readPatch),
    workdir: texts(tool?.workdir)[0],
    urls: [
      ...pages.map((page) => (SCHEME_OR_PATH.test(page) ? page : `https://${page}`)),
      ...[...stripped(tool?.media), ...stripped(tool?.links)].filter((text) => WEB_URL.test(text)),
    ],
    commands: texts(tool?.command),
    code: texts(tool?.code),
    scripts: stripped(tool?.scripts).filter((text) => !/^https?:\/\//i.test(text)),
    recipient: texts(tool?.recipient)[0],
    deliveries: texts(tool?.deliveries),
    relayed: tool?.relays ? relayedBy(args) : [],
  };
}

/** Hermes takes a lone value for a list of one, and JSON text for the list or object that it spells. */
function valuesAt(args: Arguments, place: string): unknown[] {
  return place.split('.').reduce<unknown[]>(
    (holders, step) => {
      const key = step.replace('[]', '');
      const values = holders.map((holder) => fieldsOf(holder)[key]);
      return (key === step ? values : values.map(decoded)).flat();
    },
    [args],
  );
}

function fieldsOf(value: unknown): Arguments {
  const object = decoded(value);
  return typeof object === 'object' && object !== null ? (object as Arguments) : {};
}

function textsAt(args: Arguments, place: string): string[] {
  return valuesAt(args, place)
    .map((value) => (typeof value === 'number' ? String(value) : value))
    .filter((value): value is string => typeof value === 'string' && value !== '');
}

function searchOf(path = ''): CallReading['search'] {
  if (strip(path) === '') return { path: '.', parts: [] };
  const parts = path.includes(',') ? path.split(',').map(strip).filter(Boolean) : splitWords(path);
  return { path, parts: parts.length > 1 ? parts : [] };
}

/** Some tools strip such a text and some do not; some decode a file URL and some cut its scheme off. */
function pathsOfMedium(written: string): string[] {
  const text = strip(written);
  if (text === '' || WEB_URL.test(text) || text.startsWith('data:')) return [];
  if (!FILE_URL.test(text)) return [written, text];
  return [...pathOfFileUrl(text), text.replace(/^file:\/\//i, '')];
}

function pathOfFileUrl(text: string): string[] {
  // A browser drops tabs and line ends from a URL, and control characters before it.
  const url = FILE_URL.exec(text.replace(/^[\p{Cc} ]+|[\t\n\r]/gu, ''))?.[1];
  if (url === undefined) return [];
  try {
    return [fileURLToPath(url)];
  } catch {
    return [url.replace(/^file:\/*/i, '/')];
  }
}

/** A batch under `calls`, or a single call beside it. Hermes relays no relay. */
function relayedBy(args: Arguments): CallReading[] {
  return [args, ...valuesAt(args, 'calls[]').map(fieldsOf)].flatMap((entry) => {
    const name = strip(textsAt(entry, 'name').join());
    const isCall = name !== '' && !hermesTool(name)?.relays;
    return isCall ? readToolCall(name, fieldsOf(entry.arguments)) : [];
  });
}
