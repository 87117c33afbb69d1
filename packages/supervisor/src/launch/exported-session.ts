import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Handoff } from '@ouroboros-hermes/core';
import { CommandError, EXIT, messageOf } from '@ouroboros-hermes/core/errors';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import { readChain } from '../session/log/chain.ts';
import { isWellFormed } from '../session/log/events.ts';
import { tryLock } from '../session/store/lock.ts';
import { assertReadable, SessionLog } from '../session/log/log.ts';
import { LONG_TEXT_FILE } from '../session/log/long-text.ts';
import { isSessionId, logSize, Session } from '../session/store/store.ts';
import { isFile } from '../system/files.ts';
import { HANDOFF_KIND, LOG_FILE } from '../report/handoff/names.ts';

/** The session that an exported folder stands for. One that is no longer here is taken back in. */
export function sessionOfExport(folder: string, stateDir: string): Session {
  const { kind, subject, artifacts } = readHandoff(folder);
  if (kind !== HANDOFF_KIND || !isSessionId(subject.session_id)) {
    throw new CommandError(
      'not_a_session',
      `${folder} is a handoff of kind "${kind}", not an exported session. Name a folder that \`export\` wrote.`,
    );
  }
  const session = new Session(stateDir, subject.session_id);
  if (logSize(session) === 0)
    adopt(session, folder, soundLog(join(folder, LOG_FILE), subject.log_head), artifacts);
  return session;
}

function soundLog(file: string, head: unknown): string {
  const damaged = (cause: string): CommandError =>
    new CommandError(
      'export_damaged',
      `Cannot resume from ${file}: ${cause}\nExport the session again.`,
    );
  let text: string;
  try {
    if (!isFile(file)) throw new Error('it is missing, or not a regular file.');
    // Git and editors on other systems may have added a byte order mark or changed the line ends.
    text = new TextDecoder()
      .decode(readFileSync(file))
      .replace(/\r\n?/g, '\n')
      .replace(/\s*$/, '\n');
  } catch (error) {
    throw damaged(messageOf(error));
  }
  const chain = readChain(text);
  if (chain.brokenAt !== undefined)
    throw damaged(`its hash chain breaks at line ${chain.brokenAt}.`);
  assertReadable(chain.records, file);
  const odd = chain.records.findIndex((record) => !isWellFormed(record));
  if (odd >= 0)
    throw damaged(
      `record ${odd + 1} is not one that this runner writes. If a later one did, upgrade.`,
    );
  // A launch that has not ended would have us end the processes that it names.
  const hasEnded =
    chain.records.findLast(({ type }) => type.startsWith('launch_'))?.type === 'launch_ended';
  if (chain.head.hash !== head || !hasEnded)
    throw damaged('it does not end where handoff.json says.');
  return text;
}

function adopt(
  session: Session,
  folder: string,
  text: string,
  artifacts: Handoff['artifacts'],
): void {
  mkdirSync(session.folder, { recursive: true, mode: 0o700 });
  const release = tryLock(session.path('locks'));
  if (!release) {
    throw new CommandError('session_busy', `Another command is resuming ${folder}.`, EXIT.failed);
  }
  try {
    if (logSize(session) > 0) return;
    copyTexts(session, folder, artifacts);
    writeFileAtomic(session.path('log'), text, { mode: 0o600 });
    const log = new SessionLog(session.path('log'));
    log.append({ type: 'imported', folder });
    log.close();
  } finally {
    release();
  }
}

/** What the log only points to, so that the next export has it too. */
function copyTexts(session: Session, folder: string, artifacts: Handoff['artifacts']): void {
  mkdirSync(session.path('outputs'), { recursive: true });
  for (const { path, sha256: hash } of artifacts) {
    const isText = LONG_TEXT_FILE.test(path) || path === 'stdout.txt' || path === 'stderr.txt';
    if (!isText || !isFile(join(folder, path))) continue;
    const bytes = readFileSync(join(folder, path));
    if (sha256(bytes) === hash) writeFileAtomic(join(session.folder, path), bytes, { mode: 0o600 });
  }
}
