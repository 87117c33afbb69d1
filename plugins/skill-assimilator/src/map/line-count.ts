import { count, placeOf } from '@ouroboros-hermes/core/text/words';
import { placeLimit } from '@ouroboros-hermes/hermes-parse/effects/scan/places';
import { ourLimit } from '@ouroboros-hermes/hermes-parse/limits';

interface Counted {
  file: string;
  line: number | null;
  effect?: string;
  more?: number | undefined;
}

/** The distinct lines that some evidence stands on, listed or not. */
export function lineCount(evidence: readonly Counted[]): number {
  return new Set(evidence.map(placeOf)).size + unlistedLines(evidence);
}

/** Undefined where all of it is listed. */
export function omissionWords(evidence: readonly Counted[]): string | undefined {
  const cut = evidence.find(({ more }) => more !== undefined);
  if (!cut) return undefined;
  const lines = unlistedLines(evidence);
  const what = lines > 0 ? count(lines, 'more line') : 'More on the same lines';
  return `${what}, past ${ourLimit(placeLimit(cut.effect ?? ''), 'for one rule')}.`;
}

function unlistedLines(evidence: readonly Counted[]): number {
  return evidence.reduce((sum, { more = 0 }) => sum + more, 0);
}
