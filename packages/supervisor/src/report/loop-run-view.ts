import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import type { SessionReport } from './schema.ts';
import { statusWord } from './words.ts';

const { line, table, tone } = view;
const MOST_DENIALS = 5;

/** Each step of an Ouroboros run, with what it was denied. */
export function loopRunView({ ouroboros_run: run }: SessionReport): ViewBlock[] {
  if (!run) return [];
  const rows = run.sessions.flatMap(({ session_id, role, status, step, denied }) => [
    [tone('accent', session_id), role, statusWord(status), step],
    ...denied
      .slice(0, MOST_DENIALS)
      .map(({ tool, summary }) => ['', '', tone('warning', 'denied'), `${tool} ${summary}`]),
    ...(denied.length > MOST_DENIALS
      ? [['', '', '', `and ${count(denied.length - MOST_DENIALS, 'more denial')}`]]
      : []),
  ]);
  const title = run.sessions[0]?.role === 'opinion' ? 'Part of: ' : 'A step of the Ouroboros run: ';
  return [line(tone('strong', title), run.goal), table(rows, { indent: 2 })];
}
