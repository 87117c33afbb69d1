import type { NextCommand } from '@ouroboros-hermes/core';
import { displayPath, type Host } from '@ouroboros-hermes/core/host/host';
import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import type { UndoResult } from '../../workspace/undo/undo.ts';

const { line, table, tone } = view;

const MOST_ROWS = 40;

export interface UndoReport extends UndoResult {
  session_id: string;
  redo: boolean;
  not_undone: string[];
  next_commands: NextCommand[];
}

export function undoView(report: UndoReport, host: Host): ViewBlock[] {
  const { session_id, redo, restored, kept, not_undone } = report;
  const id = tone('accent', session_id);
  const section = (title: string, rows: Inline[][]): ViewBlock[] =>
    rows.length === 0 ? [] : [line(), line(tone('warning', title)), ...listed(rows)];
  const idle =
    kept.length > 0
      ? 'what is left must stay.'
      : `its files are as it ${redo ? 'left' : 'found'} them.`;
  return [
    restored.length > 0
      ? line(redo ? 'Redid' : 'Undid', ` ${count(restored.length, 'change')} of session `, id)
      : line(`Nothing to ${redo ? 'redo' : 'undo'} in session `, id, `: ${idle}`),
    ...listed(
      restored.map(({ path, kind, action }) => [
        tone('dim', redo && action === 'reverted' ? 'changed' : action),
        displayPath(path, host) + (kind === 'folder' ? '/' : ''),
      ]),
    ),
    ...section(
      'Kept',
      kept.map(({ path, message }) => [displayPath(path, host), tone('dim', message)]),
    ),
    ...section(
      'Not undone',
      not_undone.map((words) => [words]),
    ),
    ...(report.next_commands.length > 0 ? [line()] : []),
    ...report.next_commands.flatMap(({ command, reason }) => [
      line(tone('dim', reason)),
      line('  ', command),
    ]),
  ];
}

function listed(rows: readonly Inline[][]): ViewBlock[] {
  const more = rows.length - MOST_ROWS;
  return [
    table(rows.slice(0, MOST_ROWS), { indent: 2, overflow: 'wrap' }),
    ...(more > 0 ? [line(`  and ${more} more`)] : []),
  ];
}
