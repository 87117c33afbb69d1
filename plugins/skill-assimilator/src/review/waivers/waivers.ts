import type { WaiverEntry } from '../../map/review-schema.ts';
import { keyOf, type ReviewSubject } from '../subjects.ts';
import type { Waiver } from './waiver-file.ts';

/**
 * Says of each waiver whether it still holds.
 * @param today As YYYY-MM-DD. A waiver holds through the day on which it expires.
 */
export function assessWaivers(
  waivers: readonly Waiver[],
  subjects: readonly ReviewSubject[],
  today: string,
): WaiverEntry[] {
  const byKey = new Map(subjects.map((subject) => [keyOf(subject), subject]));
  return waivers.map((waiver) => {
    const subject = byKey.get(keyOf(waiver)) ?? movedSubject(waiver, subjects);
    return { ...waiver, status: statusOf(waiver, subject, today), subject_id: subject?.id ?? null };
  });
}

/** The waivers that name a subject, whether or not they hold. */
export function waiversOf(
  subject: Pick<ReviewSubject, 'kind' | 'id'>,
  waivers: readonly WaiverEntry[],
): WaiverEntry[] {
  return waivers.filter(
    ({ kind, subject_id }) => kind === subject.kind && subject_id === subject.id,
  );
}

export function waiverFor(
  condition: string,
  waivers: readonly WaiverEntry[],
): WaiverEntry | undefined {
  return waivers.find(({ status, allow }) => status === 'active' && allow.includes(condition));
}

/** The same content under another id. Among several copies, only one in the folder that the id names will do. */
function movedSubject(
  waiver: Waiver,
  subjects: readonly ReviewSubject[],
): ReviewSubject | undefined {
  const copies = subjects.filter(
    ({ kind, hash, files }) =>
      kind === waiver.kind && hash === waiver.content_sha256 && files?.length !== 0,
  );
  const claimants =
    copies.length > 1
      ? copies.filter(({ folder }) => `/${folder}`.endsWith(`/${waiver.id}`))
      : copies;
  return claimants.length === 1 ? claimants[0] : undefined;
}

function statusOf(
  { content_sha256: hash, expires }: Waiver,
  subject: ReviewSubject | undefined,
  today: string,
): WaiverEntry['status'] {
  if (!subject) return 'unmatched';
  if (subject.hash !== hash && subject.entryHash !== hash) return 'stale';
  return expires !== null && expires < today ? 'expired' : 'active';
}
