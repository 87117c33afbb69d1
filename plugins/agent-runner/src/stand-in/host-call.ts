import { CommandError } from '@ouroboros-hermes/core/errors';
import { shorten } from '@ouroboros-hermes/core/text/words';
import type { LoopCall } from '@ouroboros-hermes/supervisor/terms/plan';

/** What Ouroboros asked of Hermes. */
export interface HostCall extends Omit<LoopCall, 'run'> {
  role: Exclude<LoopCall['role'], 'opinion'>;
  prompt: string;
  profile: string | undefined;
  model: string | undefined;
  /** The conversation to continue. */
  resume: string | undefined;
}

const SWITCHES = ['chat', '-Q', '--yolo', '--accept-hooks'];
const WITH_A_VALUE = ['-q', '--source', '--max-turns', '--model', '--profile', '--resume'];

/** Reads the three ways in which Ouroboros calls Hermes, and refuses any other. */
export function readHostCall(words: readonly string[]): HostCall {
  const given = new Map<string, string | undefined>();
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    const value = WITH_A_VALUE.includes(word)
      ? words[++at]
      : SWITCHES.includes(word)
        ? ''
        : undefined;
    if (value === undefined || given.has(word)) throw unknownCall(`It has "${shorten(word, 40)}".`);
    given.set(word, value);
  }
  const prompt = given.get('-q');
  if (!prompt?.trim() || !given.has('chat') || !given.has('-Q') || given.get('--source') !== 'tool')
    throw unknownCall('It is not chat -Q --source tool -q PROMPT.');
  // Hermes's own limit on turns is not passed on: a call that has it gets no tools to spend them on.
  const role = given.has('--max-turns') ? 'model' : given.has('--yolo') ? 'worker' : 'investigator';
  return {
    role,
    prompt,
    ...taskIn(prompt, role),
    profile: given.get('--profile'),
    model: given.get('--model'),
    resume: given.get('--resume'),
  };
}

/** Only titles come of this, so a prompt of another shape does no harm. */
function taskIn(prompt: string, role: LoopCall['role']): Pick<LoopCall, 'goal' | 'step'> {
  const after = (heading: RegExp, end: RegExp): string | undefined =>
    prompt.split(heading, 2)[1]?.split(end, 1)[0]?.trim();
  const goal = after(/^## Goal\n/m, /\n\n## /) ?? after(/^Initial context: /im, /\n/);
  const criterion = after(/^## (?:AC|Your Task \(.*\))\n/m, /\n\n/);
  const opening = prompt
    .split('\n')
    .find((line) => /\w/.test(line) && !/^(?:<|## System)/.test(line));
  const step =
    role === 'worker' && criterion
      ? criterion
      : shorten((opening ?? '').replace(/^(?:User:|#) /, ''), 100);
  return { goal: goal ?? null, step };
}

function unknownCall(cause: string): CommandError {
  return new CommandError(
    'unknown_call',
    `This launcher stands in for Hermes only as Ouroboros calls it. ${cause} If that was Ouroboros, upgrade the runner.`,
  );
}
