import { BASIC_SCOPES, inTableOrder } from '../terms/grant.ts';
import { secretNames } from '../terms/secrets.ts';
import type { Launch } from '../session/state.ts';
import { neededScopes } from './next-commands.ts';
import type { SessionReport } from './schema.ts';

type ReviewReport = NonNullable<SessionReport['review']>;

/** What the review predicted, against what the session's launches did. */
export function reviewReport(launches: readonly Launch[], newest: Launch): SessionReport['review'] {
  const { review } = newest.start.settings;
  if (!review) return null;
  const used = inTableOrder(launches.flatMap(({ scopes }) => [...scopes]));
  const denied = inTableOrder(launches.flatMap((launch) => neededScopes(launch)));
  const secrets = secretNames(launches.flatMap(({ start }) => start.secrets));
  return {
    handoff: review.handoff,
    kind: review.kind,
    name: review.name,
    content_sha256: review.content_sha256,
    predicted: review.scopes,
    needed: used.filter((scope) => !BASIC_SCOPES.includes(scope) || review.scopes.includes(scope)),
    unused: review.scopes.filter((scope) => !used.includes(scope) && !denied.includes(scope)),
    denied,
    amendments: {
      scopes: review.amended,
      secrets: secrets.filter((name) => !review.secrets.includes(name)),
    },
    delivered: launches.flatMap(({ latest }) => latest.delivered?.platforms ?? []),
  };
}

/** The same in words, as a name and its value. */
export function reviewFacts(review: ReviewReport): [string, string][] {
  const { amendments, delivered } = review;
  const list = (items: readonly string[]): string => items.join(', ') || 'none';
  const facts: [string, string][] = [
    ['Reviewed', `the ${review.kind} ${review.name}`],
    ['Predicted', list(review.predicted)],
    ['Needed', list(review.needed)],
    ['Unused', list(review.unused)],
    ['Denied', list(review.denied)],
    ['Amended', list([...amendments.scopes, ...amendments.secrets])],
  ];
  const delivery = delivered.length > 0 ? `to ${list(delivered)}` : 'nothing';
  return review.kind === 'job' ? [...facts, ['Delivered', delivery]] : facts;
}
