import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandContext } from '@ouroboros-hermes/core';
import { renderView } from '@ouroboros-hermes/core/terminal/render-view';
import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { type Scope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { fileText } from '@ouroboros-hermes/supervisor/system/files';
import { patienceOf } from './outcome.ts';

const ANSWER_SECONDS = 30;
/** What was typed before the question showed is no answer to it. */
const TYPED_AHEAD_MILLISECONDS = 200;

/** The flags that say that nobody is waiting at the terminal. */
export interface Attendance {
  json?: boolean;
  detach: boolean;
  detachAfter: number | undefined;
}

/** Asks whether to confirm scopes. Anything but a yes is a no, and so is having nobody to ask. */
export async function confirmsAtTerminal(
  scopes: readonly Scope[],
  { evidence, action }: { evidence: readonly string[]; action: string },
  input: Attendance,
  context: CommandContext,
): Promise<boolean> {
  if (!isAttended(input, context)) return false;
  const blocks: ViewBlock[] = [
    view.table(
      evidence.map((line) => [line]),
      { overflow: 'wrap' },
    ),
    ...scopes.map((scope) =>
      view.paragraph(view.tone('strong', scope), ` lets the agent ${SCOPES[scope].description}.`),
    ),
  ];
  return saysYes(blocks, `Confirm ${scopes.join(', ')} and ${action}?`, context);
}

export async function saysYes(
  blocks: ViewBlock[],
  question: string,
  { terminal, host, plugin, signal }: CommandContext,
): Promise<boolean> {
  if (!terminal) return false;
  const lines = createInterface({ input: process.stdin, terminal: false });
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  try {
    await sleep(TYPED_AHEAD_MILLISECONDS);
    const screen = {
      columns: terminal.columns || 80,
      colour: !host.env.NO_COLOR,
      mask: plugin.mask,
    };
    terminal.write(renderView(blocks, screen));
    terminal.write(`${question} (No in ${ANSWER_SECONDS} s.) [y/N] `);
    const answer = await Promise.race([
      new Promise<string>((resolve) => lines.once('line', resolve)),
      closed,
      sleep(ANSWER_SECONDS * 1000, '', { signal, ref: false }).catch(() => ''),
    ]);
    terminal.write('\n');
    return /^y(?:es)?$/i.test(answer.trim());
  } finally {
    lines.close();
  }
}

export function isAttended(input: Attendance, { terminal, host, signal }: CommandContext): boolean {
  if (!terminal || input.json || input.detach || host.env.CI || signal.aborted) return false;
  const hasTime = process.uptime() + ANSWER_SECONDS < patienceOf(input, host);
  return hasTime && process.stdin.isTTY && process.stdin.readable && isInForeground();
}

/** A job in the background would be suspended for reading the terminal. */
function isInForeground(): boolean {
  const stat = fileText('/proc/self/stat');
  const [, , own, , , front] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  if (own !== undefined) return own === front;
  const listed = spawnSync('/bin/ps', ['-o', 'stat=', '-p', String(process.pid)], {
    encoding: 'utf8',
  });
  return listed.status === 0 && listed.stdout.includes('+');
}
