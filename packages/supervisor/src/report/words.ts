import type { Host } from '@ouroboros-hermes/core/host/host';
import { type Inline, type Tone, view } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import type { Status } from '../terms/stop.ts';
import type { SessionReport } from './schema.ts';

const TONES: Record<Status, Tone> = {
  running: 'accent',
  completed: 'good',
  blocked: 'warning',
  failed: 'danger',
  cancelled: 'warning',
};

export function statusWord(status: Status): Inline {
  return view.tone(TONES[status], status);
}

export function usageWords({ turns, total_tokens, cost_usd }: SessionReport['usage']): string {
  const cost = cost_usd === null ? 'cost unknown' : `$${cost_usd.toFixed(cost_usd < 0.1 ? 4 : 2)}`;
  return `${count(turns, 'turn')}, ${String(total_tokens).replace(/\B(?=(?:\d{3})+$)/g, ',')} tokens, ${cost}`;
}

/** How many items of a list a person is shown. */
export const SHOWN = 12;

export function some(items: readonly string[], none = 'none'): string {
  const more = items.length > SHOWN ? ` and ${items.length - SHOWN} more` : '';
  return items.length === 0 ? none : items.slice(0, SHOWN).join(', ') + more;
}

export function withTilde(path: string, { userHome }: Pick<Host, 'userHome'>): string {
  return `${path}/`.startsWith(`${userHome}/`) ? `~${path.slice(userHome.length)}` : path;
}
