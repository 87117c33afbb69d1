import { dirname, join } from 'node:path';
import { CommandError } from '@ouroboros-hermes/core/errors';
import {
  type NamedReview,
  resultFileOf,
  reviewLine,
  reviewsNamedIn,
} from '@ouroboros-hermes/core/formats/review-line';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { readHandoff } from '@ouroboros-hermes/core/output/read-handoff';
import { termsOf } from '@ouroboros-hermes/supervisor/launch/launch-terms';
import type { LaunchRequest } from '@ouroboros-hermes/supervisor/launch/request';
import { fileText } from '@ouroboros-hermes/supervisor/system/files';
import { isInside, realPath } from '@ouroboros-hermes/supervisor/system/real-path';
import { isGranted, isLeftOut } from '@ouroboros-hermes/supervisor/terms/grant';
import type { HeldReview } from '@ouroboros-hermes/supervisor/terms/review';
import { secretNames } from '@ouroboros-hermes/supervisor/terms/secrets';
import type { Caller } from './caller.ts';

/**
 * The review that a worker's prompt names, or else that of the caller's last worker: Ouroboros
 * leaves a Seed's constraints out when it asks about a failed attempt.
 */
export function reviewFor(prompt: string, { notes }: Caller): NamedReview | undefined {
  const file = join(notes, 'review');
  const [named, another] = reviewsNamedIn(prompt);
  if (!named) return reviewsNamedIn(fileText(file))[0];
  if (another) {
    const message = `The Seed names two reviews, ${named.folder} and ${another.folder}. Take out the one that it quotes.`;
    throw new CommandError('not_runnable', message);
  }
  writeFileAtomic(file, reviewLine(named), { flush: false });
  return named;
}

/** Holds a worker to the review that its Seed names. Anyone can write a Seed, so that only narrows. */
export async function heldToSeed(
  request: LaunchRequest,
  named: NamedReview | undefined,
  host: Host,
): Promise<LaunchRequest> {
  const { settings } = request;
  // These ask to port a plugin, or to judge an import's drafts, which takes none of their scopes.
  if (named && !named.job && ['plugin', 'automations'].includes(readHandoff(named.folder).kind))
    return { ...request, reference: readable(named.folder, ['.'], settings.cwd) };
  const review = settings.review ?? (named && (await reviewOf(named)));
  if (!review) return request;

  const only = review.scopes.filter((scope) => !isLeftOut(scope, settings.narrowing));
  const files = review.files.filter(({ path }) => /^(?:skills|scripts)\//.test(path));
  const unreviewed = { ...request, settings: { ...settings, review: undefined } };
  const mayWrite = isGranted('filesystem:write', (await termsOf(unreviewed, host)).grant);
  const needsFile = named?.job !== undefined && mayWrite && !only.includes('filesystem:write');
  return {
    ...request,
    settings: {
      ...settings,
      review: { ...review, secrets: [] },
      narrowing: { ...settings.narrowing, only },
    },
    secrets: request.secrets.filter((each) =>
      secretNames([each]).some((name) => review.secrets.includes(name)),
    ),
    reference: readable(
      review.handoff,
      files.map(({ from }) => dirname(from)),
      settings.cwd,
    ),
    resultFile: needsFile ? join(settings.cwd, resultFileOf(named.job ?? '')) : undefined,
  };
}

async function reviewOf({ folder, job }: NamedReview): Promise<HeldReview> {
  const { readReview } = await import('@ouroboros-hermes/supervisor/launch/review/read-review');
  return readReview(folder, job, true).review;
}

/** The Seed leads to these parts of the handoff, which a worktree does not hold. */
function readable(handoff: string, parts: readonly string[], workspace: string): string[] {
  const folders = [...new Set(parts)].map((part) => realPath(join(handoff, part)));
  return folders.filter(
    (folder) =>
      isInside(folder, realPath(handoff)) &&
      !isInside(folder, workspace) &&
      !folders.some((outer) => outer !== folder && isInside(folder, outer)),
  );
}
