import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { DEFAULT_PROFILE } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { type SubjectKind, subjectKind } from '../../map/review-schema.ts';
import { FACETS, keyOf, NO_CAPABILITIES, type ReviewSubject } from '../subjects.ts';
import { FACET_KEYS, impliedName, LOCK_VERSION, type LockKey, OWN_KEYS } from './format.ts';

const KEYS = new Set<string>([...OWN_KEYS, ...Object.values(FACET_KEYS)]);
const VERSION_LINE = /^[ \t]*# schema_version: (\d+\.\d+)[ \t]*$/m;
const CONFLICT_MARK = /^(?:<{7}|={7}|>{7}|\|{7})/;

interface Entry {
  kind: SubjectKind;
  id: string;
  values: Map<string, string[]>;
}

/** By its header, or by its name unless it holds a map. */
export function isLock(text: string, file: string): boolean {
  return VERSION_LINE.test(text) || (/\.lock$/i.test(file) && !text.trimStart().startsWith('{'));
}

export function readLock(
  text: string,
  file: string,
  unreadable: (cause: string) => Error,
): ReviewSubject[] {
  const version = VERSION_LINE.exec(text)?.[1];
  if (version === undefined) throw unreadable('it has no line "# schema_version: 1.0"');
  assertReadableVersion({ schema_version: version }, file, LOCK_VERSION);

  const entries = new Map<string, Entry>();
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const fault = (cause: string): Error => unreadable(`line ${index + 1} ${cause}`);
    if (/^\s*(?:#|$)/.test(line)) continue;
    if (CONFLICT_MARK.test(line)) throw fault('is a mark of a merge conflict');
    const [first, id, label, ...values] = wordsOf(line) ?? [];
    if (id === undefined || !label?.endsWith(':')) throw fault('is not "KIND ID KEY: VALUE..."');
    const kind = subjectKind.safeParse(first).data;
    const key = label.slice(0, -1);
    if (!kind || !KEYS.has(key)) {
      // A later minor version only adds.
      if (version !== LOCK_VERSION) continue;
      throw fault(`has an unknown ${kind ? 'key' : 'kind'}`);
    }
    const entry = entries.get(keyOf({ kind, id })) ?? { kind, id, values: new Map() };
    if (entry.values.has(key)) throw fault(`gives the ${key} of ${id} again, as a merge can`);
    entries.set(keyOf(entry), entry);
    entry.values.set(key, values);
  }
  return [...entries.values()].map((entry) => subjectOf(entry, unreadable));
}

/** Undefined where a quoted word is damaged. */
function wordsOf(line: string): string[] | undefined {
  try {
    return line
      .match(/"[^"\\]*(?:\\.[^"\\]*)*"?|\S+/g)
      ?.map((word) => (word.startsWith('"') ? (JSON.parse(word) as string) : word));
  } catch {
    return undefined;
  }
}

function subjectOf(entry: Entry, unreadable: (cause: string) => Error): ReviewSubject {
  const { kind, id } = entry;
  const all = (key: LockKey): string[] => entry.values.get(key) ?? [];
  const one = (key: LockKey): string | undefined => all(key)[0];
  const hash = one('sha256')?.toLowerCase();
  if (hash === undefined || !/^[\da-f]{64}$/.test(hash))
    throw unreadable(`${keyOf(entry)} has no sha256 of 64 hexadecimal digits`);

  const capabilities = { ...NO_CAPABILITIES };
  for (const facet of FACETS)
    capabilities[facet] =
      facet === 'risk_classes' ? [...all('does'), ...all('may')] : all(FACET_KEYS[facet]);
  return {
    kind,
    id,
    name: one('name') ?? impliedName(kind, id),
    description: '',
    profile: one('profile') ?? DEFAULT_PROFILE,
    folder: undefined,
    hash,
    entryHash: hash,
    files: undefined,
    executables: all('executable'),
    capabilities,
    certainty: Object.fromEntries(
      (['does', 'may'] as const).flatMap((word) => all(word).map((name) => [name, word])),
    ),
    isDisabled: one('disabled') === 'true',
    spared: all('spares'),
    hermesDefault: one('default') === 'true' ? true : one('default'),
  };
}
