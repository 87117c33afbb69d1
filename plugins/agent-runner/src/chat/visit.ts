import { fileURLToPath } from 'node:url';
import type { CommandContext } from '@ouroboros-hermes/core';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { renderView } from '@ouroboros-hermes/core/terminal/render-view';
import type { Terminal } from '@ouroboros-hermes/core/terminal/terminal';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import type { WaitingInput } from '../options/options.ts';
import { ownCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import type { Launch, SessionState } from '@ouroboros-hermes/supervisor/session/state';
import type { Session } from '@ouroboros-hermes/supervisor/session/store/store';
import { follow } from '../watch/follow.ts';
import { patienceOf } from '../watch/outcome.ts';
import { attach, type Parting } from './attach.ts';
import { DETACH_KEY, keyName } from '@ouroboros-hermes/supervisor/gate/chat-keys';
import { APPROVAL_SECONDS } from '@ouroboros-hermes/supervisor/terms/settings';
import { durationWords, idleWords } from '@ouroboros-hermes/supervisor/session/idle';
import { UserTerminal } from './user-terminal.ts';

/** More than a supervisor needs to end what Hermes left running, and write the handoff. */
const WINDING_UP_SECONDS = 90;

const PARTINGS: Record<Parting, string> = {
  detached: 'Detached.',
  time_up: 'Detached, since this command may stay no longer.',
  replaced: 'Detached, since another terminal has attached.',
  closed: 'Detached, since the connection to the supervisor was lost.',
};

export function requireTerminal({ terminal, program }: CommandContext): Terminal {
  if (terminal && process.stdin.isTTY) return terminal;
  throw new CommandError(
    'no_terminal',
    `A chat needs a terminal, and this command has none. Without one, use:\n  ${program} run "PROMPT"`,
  );
}

/** Shows a running chat in the user's terminal until one of them leaves, and returns its state. */
export async function visit(
  session: Session,
  input: Pick<WaitingInput, 'detachAfter'>,
  context: CommandContext,
): Promise<SessionState> {
  const { host, signal, plugin } = context;
  const terminal = requireTerminal(context);
  const say = (...blocks: ViewBlock[]): void => {
    const screen = {
      columns: (terminal.columns || 80) - 1,
      colour: !host.env.NO_COLOR,
      mask: plugin.mask,
    };
    terminal.write(renderView([...blocks, view.line()], screen));
  };
  const launch = newestLaunch(session, await settle(session));
  const seconds = patienceOf(input, host);
  const limit = `Under ooo this terminal detaches after ${seconds} seconds`;
  const unlimited = host.hosted ? [view.line('  ', unlimitedCommand(launch))] : [];

  say(
    view.line(
      'Session ',
      view.tone('accent', session.id),
      view.tone('dim', `  ${keyName(DETACH_KEY)} detaches.`),
    ),
    ...(host.hosted
      ? [
          view.paragraph(
            view.tone(
              'warning',
              `${limit}, since ooo kills a command at 300. To attach with no limit:`,
            ),
          ),
        ]
      : []),
    ...unlimited,
  );
  const notice = host.hosted ? ` ${limit}. ` : '';
  const parting = await attach(launch.start, new UserTerminal(terminal), {
    seconds,
    notice,
    signal,
  });
  const state =
    parting === 'closed'
      ? await follow(session, context, {
          offset: 0,
          seconds: Math.min(
            process.uptime() + WINDING_UP_SECONDS,
            patienceOf({ detachAfter: undefined }, host),
          ),
          quiet: true,
        })
      : await settle(session);
  if (newestLaunch(session, state).latest.launch_ended) return state;
  const { limits, approval_seconds: held = APPROVAL_SECONDS } = launch.start.settings;
  const goesOn = `The chat goes on, and ends after ${idleWords(limits)} detached and idle. A call that needs your approval waits ${durationWords(held)}.`;
  say(
    view.paragraph(
      `${PARTINGS[parting]} ${goesOn}${host.hosted ? ' To attach with no limit:' : ''}`,
    ),
    ...unlimited,
  );
  return state;
}

/** This very program with no host around it, which needs nothing else to be installed. */
function unlimitedCommand({ start }: Launch): string {
  const program = shellCommand(process.execPath, fileURLToPath(new URL('cli.js', import.meta.url)));
  return ownCommand({ ...start.invocation, program }, 'chat', start.session_id);
}
