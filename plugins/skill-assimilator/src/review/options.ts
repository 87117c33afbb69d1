import type { Input, Parameters } from '@ouroboros-hermes/core';
import { reviewOptions } from '@ouroboros-hermes/core/command/review';
import { CONDITIONS } from './conditions.ts';

/** Taken by `inspect` and `catalog`. */
export const REVIEW_OPTIONS = {
  ...reviewOptions('lock, capability map', CONDITIONS),
  waivers: {
    type: 'path',
    placeholder: 'FILE',
    description: 'Accepted exceptions to --fail-on, each with a reason and a content hash.',
  },
} as const satisfies Parameters;

export type ReviewOptions = Input<typeof REVIEW_OPTIONS>;
