import type { Trigger } from '../automation.ts';
import type { parseCron } from './cron-expression.ts';
import { describeCron } from './cron-words.ts';
import { formatOffset } from './time-zone.ts';
import { parseTimestamp } from './timestamp.ts';

const UNITS = [
  ['day', 1440],
  ['hour', 60],
] as const;

export function cronTrigger(text: string, parsed: ReturnType<typeof parseCron>): Trigger {
  if (parsed.kind === 'valid')
    return { kind: 'cron', text, words: describeCron(parsed.expression) };
  const words =
    parsed.kind === 'random'
      ? 'at times that Hermes draws at random'
      : 'an invalid cron expression';
  return { kind: 'cron', text, words };
}

export function intervalTrigger(minutes: number): Trigger {
  const words = `every ${duration(Math.max(1, minutes)).replace(/^1 /, '')}`;
  return { kind: 'interval', text: `every ${minutes}m`, words };
}

export function onceTrigger(text: string): Trigger {
  const at = parseTimestamp(text);
  const reading = at && new Date(at.wall).toISOString().slice(0, 16).replace('T', ' at ');
  const offset = at?.offset === undefined ? '' : ` (UTC${formatOffset(at.offset)})`;
  const words = reading ? `once, on ${reading}${offset}` : 'once, at an unreadable time';
  return { kind: 'once', text, words };
}

export function duration(minutes: number): string {
  const [unit, size] = UNITS.find(([, length]) => minutes % length === 0) ?? ['minute', 1];
  return `${minutes / size} ${unit}${minutes === size ? '' : 's'}`;
}
