import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CommandError, messageOf } from '@ouroboros-hermes/core/errors';
import { assertReadableVersion } from '@ouroboros-hermes/core/formats/version';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import * as z from 'zod';
import { RUNNER } from '../../author.ts';
import type { Session } from '../../session/store/store.ts';
import { type Entry, UNSAVED_REASONS } from '../snapshot/entry.ts';
import { STORE_NAME, storesFolder } from '../snapshot/store.ts';

const RECORD_VERSION = '1.0';

const path = z.string().refine((text) => text === resolve(text), 'not an absolute path');
const owned = { mode: z.int(), owner: z.tuple([z.int(), z.int()]).optional() };

const entry: z.ZodType<Entry> = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('file'),
    ...owned,
    size: z.number(),
    ctime: z.number(),
    inode: z.number(),
    hash: z.hash('sha256').optional(),
    unsaved: z.enum(UNSAVED_REASONS).optional(),
  }),
  z.object({ kind: z.literal('folder'), ...owned, closed: z.boolean().optional() }),
  z.object({ kind: z.literal('link'), target: z.string() }),
]);

const change = z.object({
  path,
  before: entry.nullable(),
  after: entry.nullable(),
  /** Made after the supervisor had died, so perhaps not by the agent. */
  late: z.boolean().optional(),
});

const repositoryChange = z.object({
  top: z.string(),
  folder: z.string(),
  is_new: z.boolean(),
  /** Null where they could not be read. */
  refs: z
    .array(
      z.object({ name: z.string(), before: z.string().nullable(), after: z.string().nullable() }),
    )
    .nullable(),
  commits: z.array(z.object({ id: z.string(), subject: z.string() })).nullable(),
});

/** What one launch changed. */
const record = z.object({
  store: z.string().regex(STORE_NAME),
  roots: z.array(path),
  /** False if the workspace had more entries than a snapshot lists. */
  complete: z.boolean(),
  changes: z.array(change),
  repositories: z.array(repositoryChange),
  /** The launch's secrets that these files hold or are named by. A later command may not know them. */
  secrets: z.array(z.string()),
});

export type Change = z.infer<typeof change>;
export type RepositoryChange = z.infer<typeof repositoryChange>;
export type ChangeRecord = z.infer<typeof record>;

/** Records are not masked, so they lie with the stores and not in their session's folder. */
export function recordsFolder(stateDir: string, sessionId = ''): string {
  return join(storesFolder(stateDir), 'changes', sessionId);
}

function fileOf({ stateDir, id }: Session, launch: number): string {
  return join(recordsFolder(stateDir, id), `${launch}.json`);
}

export function writeRecord(session: Session, launch: number, changes: ChangeRecord): void {
  const file = fileOf(session, launch);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const text = JSON.stringify({
    schema_version: RECORD_VERSION,
    generator: RUNNER.name,
    ...changes,
  });
  writeFileAtomic(file, text, { mode: 0o600 });
}

export function readRecord(session: Session, launch: number): ChangeRecord | undefined {
  const file = fileOf(session, launch);
  if (!existsSync(file)) return undefined;
  try {
    const document: unknown = JSON.parse(readFileSync(file, 'utf8'));
    assertReadableVersion(document, file, RECORD_VERSION);
    return record.parse(document);
  } catch (error) {
    if (error instanceof CommandError) throw error;
    const cause =
      error instanceof z.ZodError ? 'it is not as the runner wrote it' : messageOf(error);
    throw new CommandError(
      'snapshot_unreadable',
      `Cannot read ${file}: ${cause}.\nRestore it, or delete it to go on without that launch's changes.`,
    );
  }
}
