import { type Capabilities, type Change, FACETS } from './schema.ts';
import type { Subject } from './subjects.ts';

/** Hermes gives a job without an id a random one, and a job that is made again gets a new one. */
const CLUES: ((subject: Subject) => string)[] = [
  ({ id, hash }) => `${id} ${hash}`,
  ({ id }) => id,
  ({ hash }) => hash,
  ({ name }) => name,
];

export function compare(
  earlier: readonly Subject[],
  current: readonly Subject[],
): { unchanged: number; changes: Change[] } {
  const { pairs, gone } = pairUp(earlier, current);
  const changes = current.flatMap(
    (subject) => changeOf(subject, pairs.get(subject), subject) ?? [],
  );
  const removed = [...gone].flatMap((subject) => changeOf(subject, subject, undefined) ?? []);
  return { unchanged: current.length - changes.length, changes: [...changes, ...removed] };
}

export function isEmpty(capabilities: Capabilities): boolean {
  return Object.values(capabilities).flat().length === 0;
}

function pairUp(earlier: readonly Subject[], current: readonly Subject[]) {
  const pairs = new Map<Subject, Subject>();
  const gone = new Set(earlier);
  for (const clue of CLUES) {
    const keyOf = (each: Subject): string => JSON.stringify([each.kind, each.profile, clue(each)]);
    const waiting = new Map([...gone].toReversed().map((subject) => [keyOf(subject), subject]));
    for (const subject of current) {
      const partner = pairs.has(subject) ? undefined : waiting.get(keyOf(subject));
      if (partner && gone.delete(partner)) pairs.set(subject, partner);
    }
  }
  return { pairs, gone };
}

function changeOf(
  { kind, id, profile }: Subject,
  before: Subject | undefined,
  now: Subject | undefined,
): Change | undefined {
  const [gained, lost] = [difference(now, before), difference(before, now)];
  const status = statusOf(before, now, isEmpty(gained) && isEmpty(lost));
  return (
    status && {
      kind,
      id,
      profile,
      status,
      previous_id: before && before.id !== id ? before.id : null,
      content_sha256: now?.hash ?? null,
      previous_content_sha256: before?.hash ?? null,
      gained,
      lost,
    }
  );
}

function statusOf(
  before: Subject | undefined,
  now: Subject | undefined,
  canDoTheSame: boolean,
): Change['status'] | undefined {
  if (!before || !now) return now ? 'added' : 'removed';
  const isSwitched = before.capabilities.state?.length !== now.capabilities.state?.length;
  if (before.hash !== now.hash || isSwitched) return 'changed';
  if (!canDoTheSame) return 'reassessed';
  return before.id === now.id ? undefined : 'moved';
}

/** What `left` can do and `right` cannot. Being read-only is neither a gain nor a loss. */
function difference(left: Subject | undefined, right: Subject | undefined): Capabilities {
  const facets = FACETS.map((facet) => {
    const shared = new Set(['read_only_guidance', ...(right?.capabilities[facet] ?? [])]);
    return [facet, [...new Set(left?.capabilities[facet])].filter((value) => !shared.has(value))];
  });
  return Object.fromEntries(facets) as Capabilities;
}
