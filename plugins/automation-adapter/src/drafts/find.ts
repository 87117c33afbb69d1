import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Item } from '../map/risk-map.ts';
import { oneLine } from '../map/wording.ts';
import type { Survey } from '../survey.ts';

const MOST_LISTED = 10;
const NAME_WIDTH = 60;

/** The one automation that a user's word names. An id beats a name, and a name a prefix. */
export function findItem(items: readonly Item[], word: string, { hide, source }: Survey): Item {
  const lower = word.toLowerCase();
  const ways: ((item: Item) => boolean)[] = [
    ({ automation }) => automation.id === word,
    ({ entry }) => entry.stem === word,
    ({ automation }) => automation.name.toLowerCase() === lower,
    ({ automation }) => word !== '' && automation.id.startsWith(word),
    ({ automation }) => word !== '' && automation.name.toLowerCase().startsWith(lower),
  ];
  const matches = ways.map((way) => items.filter(way)).find((found) => found.length > 0) ?? [];
  const [match, second] = matches;
  if (match && !second) return match;
  if (match)
    throw new CommandError(
      'ambiguous_job',
      `"${hide(word)}" fits ${matches.length} automations. Name one of:${listed(matches)}`,
    );
  const others =
    items.length > 0 ? `It has:${listed(items)}` : 'It has none. Name another place with --from.';
  throw new CommandError(
    'job_not_found',
    `No automation in ${source.path} has the id or name "${hide(word)}". ${others}`,
  );
}

function listed(items: readonly Item[]): string {
  const lines = items
    .slice(0, MOST_LISTED)
    .map(({ entry }) => `\n  ${entry.stem}  ${oneLine(entry.name, NAME_WIDTH)}`);
  return (
    lines.join('') +
    (items.length > MOST_LISTED ? `\n  and ${items.length - MOST_LISTED} more` : '')
  );
}
