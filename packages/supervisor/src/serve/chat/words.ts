import { printable, printableLine } from '@ouroboros-hermes/core/text/printable';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { ANSWER_KEYS, DETACH_KEY, keyName } from '../../gate/chat-keys.ts';
import { resumeCommand } from '../../report/next-commands.ts';
import { type Question, timeLeft } from '../../session/approval.ts';
import type { Events } from '../../session/log/events.ts';
import { grantOf } from '../../session/state.ts';
import { confirmableScopes } from '../../terms/confirmation.ts';
import { grantedScopes } from '../../terms/grant.ts';
import type { Oversight } from '../oversight.ts';

// All that the gate shows in Hermes's interface. What the agent wrote cannot steer the terminal.

const DETACHES = `${keyName(DETACH_KEY)} detaches`;

/** `bar` and as many `scopes` as fit are always on the screen, and `/grant` prints `grant`. */
export function chatWords(oversight: Oversight): object {
  const { launch, session, plan } = oversight;
  const grant = oversight.grant() ?? grantOf(launch);
  const [granted, asked] = [grantedScopes(grant), confirmableScopes(grant)];
  const isConfined = launch.latest.sandbox_opened !== undefined;
  const isFree = !isConfined && granted.includes('shell:execute');
  const listed = (heading: string, scopes: Scope[]): string[] =>
    scopes.length === 0
      ? []
      : [heading, ...scopes.map((scope) => `  ${scope.padEnd(20)}${SCOPES[scope].description}`)];
  return {
    bar: ['Gated', ...(isFree ? ['no sandbox'] : []), DETACHES].join(' · '),
    scopes: compact([
      ...granted.filter((scope) => SCOPES[scope].confirmed),
      ...granted.filter((scope) => !SCOPES[scope].confirmed && scope !== 'hermes:launch'),
    ]),
    grant: [
      `Ouroboros gates every call of session ${session.id}. ${DETACHES}.`,
      `Workspace: ${[plan.settings.cwd, ...plan.settings.add_dirs].join(', ')}`,
      `Commands are ${isConfined ? '' : 'not '}confined by a sandbox.`,
      ...listed('The agent may:', granted),
      ...listed('It must ask you to:', asked),
      'All else is denied.',
    ].map(printableLine),
    resume: printableLine(resumeCommand(session.id, launch)),
  };
}

/** Such as `filesystem:read,write`. */
function compact(scopes: readonly Scope[]): string[] {
  const actions = new Map<string, string[]>();
  for (const [subject = '', action = ''] of scopes.map((scope) => scope.split(':')))
    actions.set(subject, [...(actions.get(subject) ?? []), action]);
  return [...actions].map(([subject, each]) => `${subject}:${each.join(',')}`);
}

/** The whole call, which goes into the scrollback. A margin sets its lines apart from ours. */
export function questionLines({ tool, call, scopes }: Question): string[] {
  return [
    `? ${printableLine(tool)} needs your approval:`,
    ...printable(call.text)
      .split('\n')
      .map((line) => `  │ ${line}`),
    ...(call.full_length ? [`  That is only the start of ${call.full_length} characters.`] : []),
    ...scopes.map((scope) => `  ${scope} lets the agent ${SCOPES[scope].description}.`),
  ];
}

/** What stands above the prompt while a question is open. */
export function promptLines({ tool, summary, scopes, until }: Question): string[] {
  const { once, session, no } = ANSWER_KEYS;
  return [
    `Allow ${callWords(tool, summary)}?`,
    `${keyName(once)}  Yes, once`,
    `${keyName(session)}  Yes, and all ${scopes.join(' and ')} from now on in this chat`,
    `${keyName(no)}  No (by itself in ${timeLeft(until)})`,
  ];
}

export function denialLine({ tool, summary }: Described, why: string): string {
  return `✗ Denied ${callWords(tool, summary)}: ${printableLine(why)}`;
}

export function approvalLine({ tool, summary }: Described): string {
  return `✓ Approved ${callWords(tool, summary)}`;
}

type Described = Pick<Events['tool_denied'], 'tool' | 'summary'>;

function callWords(tool: string, summary: string): string {
  return printableLine(summary ? `${tool} \`${shorten(summary, 50)}\`` : tool);
}
