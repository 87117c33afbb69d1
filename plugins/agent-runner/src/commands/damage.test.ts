import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished, test } from 'vitest';
import { AGENT, grantOf, identified, started } from '@ouroboros-hermes/supervisor/test/records';
import { prune } from './prune.ts';
import { stop } from './stop.ts';
import { buildHandoff } from '@ouroboros-hermes/supervisor/report/handoff/build';
import { sessionOfExport } from '@ouroboros-hermes/supervisor/launch/exported-session';
import { plugin } from '../plugin.ts';
import { newMark } from '@ouroboros-hermes/supervisor/system/processes/family';
import { identify } from '@ouroboros-hermes/supervisor/system/processes/identity';
import { auditSession } from '@ouroboros-hermes/supervisor/report/session-audit';
import { sessionReport } from '@ouroboros-hermes/supervisor/report/session-report';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import type { SessionEvent } from '@ouroboros-hermes/supervisor/session/log/events';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import { readLog, SessionLog, stateOf } from '@ouroboros-hermes/supervisor/session/log/log';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { Session } from '@ouroboros-hermes/supervisor/session/store/store';

const CALL = { ...AGENT, call_id: '1', tool: 'read_file', summary: 'a', args: { text: '{}' } };
const WORK: SessionEvent[] = [
  identified,
  {
    type: 'tool_allowed',
    ...CALL,
    scopes: [],
    reads: ['/a'],
    writes: [],
    contacts: [],
    changes: [],
  },
  { type: 'answered', ...AGENT, text: { text: 'All…', full_length: 10, file: 'outputs/1.txt' } },
  { type: 'turn_ended', ...AGENT, completed: true },
];

function logged(events: SessionEvent[], stateDir = scratch()): Session {
  const session = Session.create(stateDir);
  mkdirSync(session.path('outputs'), { recursive: true });
  writeFileSync(join(session.path('outputs'), '1.txt'), 'All of it.');
  const log = new SessionLog(session.path('log'));
  for (const event of events) log.append(event);
  log.close();
  return session;
}

async function ended(stateDir?: string): Promise<Session> {
  const session = logged([started({ mark: newMark() }), ...WORK], stateDir);
  await settle(session);
  return session;
}

function edit(path: string, change: (text: string) => string): void {
  writeFileSync(path, change(readFileSync(path, 'utf8')));
}

const contextOf = (stateDir: string): any => ({
  host: { stateDir },
  program: 'ooo-hermes',
  progress: { update: () => undefined },
});

test('whichever key of the log is damaged, the report warns or the error names the file', async () => {
  const session = await ended();
  const sound = readFileSync(session.path('log'), 'utf8');
  const outcomes = [...sound.matchAll(/"\w+":/g)].map(({ index }) => {
    // A whole line after it, since a damaged last line passes for a torn one.
    const text = `${sound.slice(0, index + 1)}X${sound.slice(index + 2)}${sound.split(/(?<=\n)/).at(-1)}`;
    writeFileSync(session.path('log'), text);
    try {
      const [warning] = sessionReport(session, stateOf(readLog(session.path('log')))).warnings;
      buildHandoff(session, new Date());
      return warning?.split(',')[0];
    } catch (error) {
      return error instanceof CommandError && error.message.includes(session.path('log'))
        ? error.code
        : error;
    }
  });
  expect(new Set(outcomes)).toEqual(
    new Set(['log_unreadable', 'The log is not as it was written']),
  );
});

test.each<[string, (session: Session) => void]>([
  [
    'a summary of another shape',
    (each) => writeFileSync(each.path('summary'), '{"summary":{"a":1}}'),
  ],
  ['a lock that became a file', (each) => writeFileSync(join(each.path('locks'), '9'), 'free')],
  ['a handoff that was deleted', (each) => rmSync(each.path('handoff'), { recursive: true })],
  [
    'a handoff that was cut short',
    (each) => edit(join(each.path('handoff'), 'handoff.json'), (text) => text.slice(0, 300)),
  ],
  ['a folder among the outputs', (each) => mkdirSync(join(each.path('outputs'), '2.txt'))],
  [
    'an ending garbled in place',
    (each) => edit(each.path('log'), (text) => text.replace(/\}\n$/, ']\n')),
  ],
])('%s leaves the session as it was', async (_name, damage) => {
  const session = await ended();
  damage(session);

  expect(await allSummaries(session.stateDir)).toMatchObject([
    { status: 'completed', title: 'Do the task.' },
  ]);
  const state = await settle(findSession(session.stateDir, 'last', ''));
  expect(sessionReport(session, state).status).toBe('completed');
  expect(auditSession(session, state).artifacts).not.toEqual([]);
  expect(buildHandoff(session, new Date()).draft.status).toBe('completed');
});

test.each([
  ['newer_format', { schema_version: '2.0' }],
  ['unknown_scope', { grant: grantOf(['teleport:write' as never]) }],
])(
  "a later release's session is refused as %s, and does not stand in the way",
  async (code, more) => {
    const later = logged([started(more)]);
    await expect(settle(later)).rejects.toMatchObject({
      code,
      message: expect.stringContaining('Upgrade'),
    });
    expect(findSession(later.stateDir, 'last', '').id).toBe(later.id);

    utimesSync(later.path('log'), 0, 0);
    const { id } = await ended(later.stateDir);
    expect(findSession(later.stateDir, 'last', '').id).toBe(id);
  },
);

test('stop ends a supervisor whose log cannot be read', async () => {
  const session = logged([started({ schema_version: '2.0' })]);
  const supervisor = spawn('sleep', ['600']);
  onTestFinished(() => void supervisor.kill('SIGKILL'));
  const exit = once(supervisor, 'exit');
  mkdirSync(session.path('locks'));
  symlinkSync(
    `${supervisor.pid}@${identify(supervisor.pid!)!.started}`,
    join(session.path('locks'), '1'),
  );

  await expect(stop({ id: 'last' }, contextOf(session.stateDir))).rejects.toThrow('was stopped');
  expect(await exit).toEqual([null, 'SIGTERM']);
});

test('a state folder that cannot be used is named, and is no bug of ours', async () => {
  const file = join(scratch({ file: '' }), 'file');
  const status = plugin.commands.find(({ name }) => name === 'status')!;
  await expect(status.run({}, contextOf(file))).rejects.toMatchObject({
    code: 'state_unusable',
    message: expect.stringContaining(file),
  });
});

test('prune clears what killed commands left, but not a session that is being set up', async () => {
  const { stateDir, folder: kept } = await ended();
  const folders = ['a'.repeat(12), `${'b'.repeat(12)}.pruned`, 'c'.repeat(12), 'notes'].map(
    (name) => join(stateDir, 'sessions', name),
  );
  for (const folder of folders) mkdirSync(folder);
  for (const folder of [folders[0]!, folders[3]!]) utimesSync(folder, 0, 0);

  await prune({ olderThan: 30, dryRun: false }, contextOf(stateDir));

  expect([...folders, kept].map(existsSync)).toEqual([false, false, true, true, true]);
});

test('a session taken back in from its export still has its long texts', async () => {
  const adopted = sessionOfExport((await ended()).path('handoff'), scratch());
  await settle(adopted);
  expect(readFileSync(join(adopted.path('handoff'), 'answer.md'), 'utf8')).toBe('All of it.\n');
});

test('an export whose chain is whole, but whose records are not ours, is refused', async () => {
  const session = logged([
    started({ mark: newMark() }),
    { type: 'tools_hidden', names: 7 as never },
  ]);
  await settle(session);
  expect(() => sessionOfExport(session.path('handoff'), scratch())).toThrow('record 2 is not one');
});

test.each([
  ['emptied', (path: string) => writeFileSync(path, '')],
  ['removed', (path: string) => rmSync(path)],
])(
  'a session whose log was %s is listed and found as damaged, and keeps its handoff',
  async (_, harm) => {
    const session = await ended();
    harm(session.path('log'));

    expect(await allSummaries(session.stateDir)).toMatchObject([
      { status: 'failed', reason: 'log_unreadable' },
    ]);
    for (const name of [session.id, 'last']) {
      const found = findSession(session.stateDir, name, 'ooo-hermes');
      const state = await settle(found);
      expect(() => sessionReport(found, state)).toThrow(`Cannot read ${session.path('log')}`);
    }
    expect(existsSync(join(session.path('handoff'), 'answer.md'))).toBe(true);
  },
);
