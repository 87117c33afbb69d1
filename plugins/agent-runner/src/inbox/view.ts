import type { Host } from '@ouroboros-hermes/core/host/host';
import { type Inline, type Tone, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count, shorten } from '@ouroboros-hermes/core/text/words';
import { statusWord, withTilde } from '@ouroboros-hermes/supervisor/report/words';
import type { Row } from '@ouroboros-hermes/supervisor/session/store/loop-runs';
import { type Item, KINDS } from './items.ts';

const { line, table, tone } = view;

const MOST_OF_A_KIND = 5;
const NEWEST = 20;
const WIDEST_PLACE = 20;

const TONES: Record<Item['kind'], Tone> = {
  waiting: 'accent',
  denied: 'warning',
  failed: 'danger',
  missed: 'warning',
  drifted: 'warning',
};

export function inboxView(items: readonly Item[], all: boolean, host: Host): ViewBlock[] {
  if (items.length === 0) return [line(tone('good', 'Nothing needs you.'))];
  return [
    line(tone('strong', `Needs you (${items.length})`)),
    ...KINDS.flatMap((kind) => {
      const own = items.filter((item) => item.kind === kind);
      const shown = all || kind === 'waiting' ? own : own.slice(0, MOST_OF_A_KIND);
      const more = own.length - shown.length;
      return [
        ...shown.flatMap((item) => itemView(item, host)),
        ...(more > 0 ? [line(tone('dim', `  and ${more} more ${kind}; --all lists them`))] : []),
      ];
    }),
  ];
}

function itemView(item: Item, host: Host): ViewBlock[] {
  const { kind, session_id, job, cwd, at, files_changed: files, denials } = item;
  const facts = [
    ago(at),
    ...(files === null ? [] : [`${count(files, 'file')} changed`]),
    ...(denials ? [count(denials, 'denial')] : []),
  ];
  const names = [
    ...(session_id === null ? [] : [tone('accent', session_id)]),
    ...((job ?? cwd) ? [tone('strong', job ?? withTilde(cwd ?? '', host))] : []),
  ];
  const heading = [...names.flatMap((name) => [name, '  ']), tone('dim', facts.join(', '))];
  return [
    table([[tone(TONES[kind], kind.padEnd(7)), heading]], { indent: 2, overflow: 'wrap' }),
    table([[item.message]], { indent: 4, overflow: 'wrap' }),
    ...item.next_commands.flatMap(({ command, reason }, index) => [
      // The first is the plain next step, and an answer names itself.
      ...(index > 0 && kind !== 'waiting' ? [line('    ', tone('dim', reason))] : []),
      line('      ', command),
    ]),
  ];
}

export function sessionsView(rows: readonly Row[], all: boolean, host: Host): ViewBlock[] {
  const shown = rows.filter(({ status }, index) => all || index < NEWEST || status === 'running');
  const older = rows.length - shown.length;
  const head = ['SESSION', 'STATUS', 'LAUNCHED', 'FILES', 'DENIED', 'FOLDER OR JOB', 'PROMPT'];
  return [
    table(
      shown.map((row) => cellsOf(row, host)),
      { head },
    ),
    ...(older > 0
      ? [line(tone('dim', `and ${count(older, 'older session')}; --all lists them`))]
      : []),
  ];
}

function cellsOf(row: Row, host: Host): Inline[] {
  const { status, reason, denials, job, session_ids } = row;
  const remarks = [
    ...(status === 'completed' || reason === null ? [] : [reason]),
    ...(session_ids && row.call?.role !== 'opinion' ? ['ooo'] : []),
    ...(session_ids ? [count(session_ids.length, 'launch', 'launches')] : []),
  ];
  const isWanting = status === 'completed' && row.need !== undefined;
  return [
    tone('accent', row.session_id),
    isWanting ? tone('warning', status) : statusWord(status),
    ago(row.launched_at),
    String(row.files_changed ?? '?'),
    denials ? tone('warning', String(denials)) : String(denials ?? '?'),
    job ? shorten(job.name, WIDEST_PLACE) : endOf(withTilde(row.cwd, host)),
    [tone('dim', remarks.length > 0 ? `${remarks.join(', ')}: ` : ''), row.title],
  ];
}

/** A path is known by its last names. */
function endOf(path: string): string {
  if (path.length <= WIDEST_PLACE) return path;
  return `…${path.slice(1 - WIDEST_PLACE).replace(/^[^/]+(?=\/)/, '')}`;
}

function ago(time: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(time)) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880
    ? `${Math.floor(minutes / 60)} h ago`
    : `${Math.floor(minutes / 1440)} days ago`;
}
