import { CommandError } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { readInput } from '@ouroboros-hermes/core/output/read-input';
import { renderYaml } from '@ouroboros-hermes/core/text/yaml';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';
import { isNode, LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { CONDITIONS } from '../conditions.ts';
import type { Failure, WaiverEntry } from '../../map/review-schema.ts';

const WAIVERS_VERSION = '1.0';
const KINDS = ['skill', 'plugin', 'setting'] as const;

export type Waiver = Omit<WaiverEntry, 'status' | 'subject_id'>;

const text = (fix: string) => z.string(fix).trim().min(1, fix);
const id = z.string('must be an id, as inspect shows it').optional();
const HASH_FIX = 'must be the 64 hexadecimal digits that inspect --json shows';
const ALLOW_FIX = `must list one or more of ${CONDITIONS.join(', ')}`;
const VERSION_FIX = `must be "${WAIVERS_VERSION}"`;

const waiver = z
  .object(
    {
      skill: id,
      plugin: id,
      setting: id,
      content_sha256: text(HASH_FIX)
        .toLowerCase()
        .regex(/^[\da-f]{64}$/, HASH_FIX),
      allow: z.preprocess(
        (value) => (typeof value === 'string' ? value.split(/\s*,\s*/) : value),
        z.array(z.enum(CONDITIONS, ALLOW_FIX), ALLOW_FIX).min(1, ALLOW_FIX),
      ),
      reason: text('must say why this is acceptable'),
      expires: z.preprocess(
        (value) => (value === '' || value === 'null' ? undefined : value),
        z.iso.date('must be a date, written YYYY-MM-DD').optional(),
      ),
    },
    'must be a mapping',
  )
  .transform((entry, context): Waiver => {
    const [subject, another] = KINDS.flatMap((kind) =>
      entry[kind] ? { kind, id: entry[kind] } : [],
    );
    if (!subject || another) {
      context.addIssue(`must have exactly one of the keys ${KINDS.join(', ')}`);
      return z.NEVER;
    }
    const { content_sha256, allow, reason, expires = null } = entry;
    return { ...subject, content_sha256, allow, reason, expires };
  });

const waiverFile = z.object(
  {
    schema_version: z.string(VERSION_FIX).regex(/^1(?:\.\d+)*$/, VERSION_FIX),
    waivers: z.preprocess(
      (value) => (value === '' ? [] : value),
      z.array(waiver, 'must be a list'),
    ),
  },
  'must be a mapping with schema_version and waivers',
);

/** Reads YAML or JSON. One bad waiver refuses the file, so that none is dropped unnoticed. */
export function readWaivers(file: string): Waiver[] {
  const lineCounter = new LineCounter();
  const unreadable = (cause: string, offset?: number): CommandError =>
    new CommandError(
      'waivers_unreadable',
      `${file}${offset === undefined ? '' : `:${lineCounter.linePos(offset).line}`} cannot be used as waivers: ${cause}.`,
    );

  // Every scalar stays text, so a hash of digits or an id such as `no` means what was typed.
  const yaml = parseDocument(readInput(file, decodeText, unreadable), {
    schema: 'failsafe',
    prettyErrors: false,
    lineCounter,
  });
  const [error] = yaml.errors;
  if (error) throw unreadable(`it is not valid YAML (${error.message})`, error.pos[0]);
  let document: unknown;
  try {
    document = yaml.toJS();
  } catch {
    throw unreadable('one of its aliases cannot be resolved');
  }
  assertReadableVersion(
    { generator: 'hermes-skill-assimilator', ...Object(document) },
    file,
    WAIVERS_VERSION,
  );

  const parsed = waiverFile.safeParse(document);
  if (parsed.success) return parsed.data.waivers;
  const { path = [], message } = parsed.error.issues[0] ?? {};
  const node = [path, path.slice(0, -1)].map((keys) => yaml.getIn(keys, true)).find(isNode);
  throw unreadable(`${toDotPath(path) || 'it'} ${message}`, node?.range?.[0]);
}

/** The reasons are left empty, and an empty one is refused: a person has to write them. */
export function suggestWaivers(failures: readonly Failure[], isNewFile: boolean): string {
  const waivers = failures.map(({ kind, id, content_sha256, conditions }) => ({
    [kind]: id,
    content_sha256,
    allow: conditions,
    reason: '',
  }));
  return isNewFile
    ? renderYaml({ schema_version: WAIVERS_VERSION, waivers })
    : renderYaml({ waivers }).replace('waivers:\n', '');
}
