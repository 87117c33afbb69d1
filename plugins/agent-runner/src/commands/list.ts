import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { statusWord } from '@ouroboros-hermes/supervisor/report/words';
import { allSummaries } from '@ouroboros-hermes/supervisor/closing/all-summaries';
import { type Row, withRunsJoined } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import { runtimeWarnings } from '../runtime/notices.ts';

const NEWEST = 20;

interface ListInput {
  all: boolean;
  follow: boolean;
  wait: boolean;
  audit: boolean;
}

export async function list(
  input: ListInput,
  { host, program }: CommandContext,
): Promise<CommandResult> {
  const flag = (['follow', 'wait', 'audit'] as const).find((name) => input[name]);
  if (flag) throw new CommandError('usage', `--${flag} needs a session, such as "last".`);
  const sessions = withRunsJoined(await allSummaries(host.stateDir));
  const warnings = await runtimeWarnings(host);
  return {
    document: { sessions, warnings },
    view: () => [
      ...listView(sessions, input.all, program),
      ...warnings.flatMap((warning) => [
        view.line(),
        view.paragraph(view.tone('warning', warning)),
      ]),
    ],
  };
}

function listView(sessions: readonly Row[], all: boolean, program: string): ViewBlock[] {
  if (sessions.length === 0)
    return [view.line(`No sessions yet. To start one: ${program} run "PROMPT"`)];
  const shown = sessions.filter(
    ({ status }, index) => all || index < NEWEST || status === 'running',
  );
  const rows = shown.map(
    ({ session_id, status, reason, launched_at, title, denials, session_ids, call }) => [
      view.tone('accent', session_id),
      [
        statusWord(status),
        status === 'completed' || reason === null ? '' : view.tone('dim', ` ${reason}`),
        denials ? view.tone('warning', ` ${denials} denied`) : '',
      ],
      ago(launched_at),
      session_ids
        ? [
            view.tone(
              'dim',
              `${call?.role === 'opinion' ? '' : 'ooo, '}${count(session_ids.length, 'launch', 'launches')}: `,
            ),
            title,
          ]
        : title,
    ],
  );
  const older = sessions.length - shown.length;
  return [
    view.table(rows, { head: ['SESSION', 'STATUS', 'LAUNCHED', 'PROMPT'] }),
    ...(older > 0
      ? [view.line(view.tone('dim', `and ${count(older, 'older session')}; --all lists them`))]
      : []),
  ];
}

function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880
    ? `${Math.floor(minutes / 60)} h ago`
    : `${Math.floor(minutes / 1440)} days ago`;
}
