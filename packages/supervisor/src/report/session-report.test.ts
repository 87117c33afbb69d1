import { renderView } from '@ouroboros-hermes/core/terminal/render-view';
import { expect, test } from 'vitest';
import { grantOf, identified, launchOf, started } from '../../test/records.ts';
import { defaultSettings } from '../launch/base-settings.ts';
import type { ChangedFile, SessionEvent } from '../session/log/events.ts';
import { changedFiles } from './session-report.ts';
import { warningsOf, warningView } from './warnings.ts';

test.each<[ChangedFile['change'][], string | undefined]>([
  [['added', 'modified'], 'added'],
  [['added', 'deleted'], undefined],
  [['added', 'deleted', 'added'], 'added'],
  [['deleted', 'added'], 'modified'],
  [['modified', 'deleted'], 'deleted'],
])('a file that was %j counts as %s', (changes, expected) => {
  const launches = changes.map((change) =>
    launchOf(started(), {
      type: 'workspace_changed',
      files: [{ path: '/a', change, sha256: null }],
      complete: true,
    }),
  );
  expect(changedFiles(launches)[0]?.change).toBe(expected);
});

test('every flag that had no effect is named', () => {
  const grant = grantOf(['hermes:launch', 'shell:execute'], {
    narrowing: {
      only: ['shell:execute', 'github:read'],
      deny: [],
      tools: null,
      hosts: ['example.com'],
    },
  });
  const variables = ['PASSED', 'UNSET', 'DATABASE_URL'];
  const environment = { hermes: [], commands: ['PASSED'], secrets: [], withheld: ['DATABASE_URL'] };
  const launch = launchOf(
    started({
      grant,
      settings: {
        ...defaultSettings('/work'),
        sandbox: 'off',
        variables,
        narrowing: grant.narrowing,
      },
    }),
    { ...identified, environment } as SessionEvent,
    { type: 'gate_armed', backend: 'local', backend_host: null },
  );

  expect(warningsOf(launch)).toEqual([
    expect.stringContaining('--host holds only for web tools'),
    expect.stringContaining('ooo plugin trust hermes-agent-runner --scope github:read'),
    expect.stringContaining('UNSET, which is not set'),
    expect.stringContaining('DATABASE_URL, whose value looks like a secret'),
  ]);
  expect(warningsOf(launchOf(started(), identified))).toEqual([]);
});

test('a rehearsal asks for no trust in the platform that it spares', () => {
  const narrowing = { only: ['telegram:write', 'network:read'], deny: [], tools: null };
  const settings = {
    ...defaultSettings('/work'),
    narrowing,
    review: { job: { id: 'a1', script: null } },
  };
  const start = { grant: grantOf(['hermes:launch'], { narrowing } as never), settings };
  expect(warningsOf(launchOf(started(start as never)))).toEqual([
    expect.stringContaining('not granted: network:read.'),
  ]);
});

test("a warning's command stays on one line in a narrow window", () => {
  const narrowing = { only: ['github:read' as const], deny: [], tools: null };
  const settings = { ...defaultSettings('/work'), narrowing };
  const launch = launchOf(started({ grant: grantOf(['hermes:launch'], { narrowing }), settings }));
  const screen = { columns: 40, colour: false, mask: (text: string) => text };
  expect(renderView(warningsOf(launch).flatMap(warningView), screen).split('\n')).toContain(
    '  ooo plugin trust hermes-agent-runner --scope github:read',
  );
});
