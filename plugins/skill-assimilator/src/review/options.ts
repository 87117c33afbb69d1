import type { Input, Parameters } from '@ouroboros-hermes/core';
import { CONDITIONS } from './conditions.ts';

/** Taken by `inspect` and `catalog`. */
export const REVIEW_OPTIONS = {
  against: {
    type: 'path',
    placeholder: 'MAP',
    description: 'Show what was gained or lost since this capability map or handoff.',
  },
  failOn: {
    type: 'string',
    placeholder: 'CLASS',
    multiple: true,
    description: `Exit 4 on any of these, with commas between: ${CONDITIONS.join(', ')}.`,
  },
  waivers: {
    type: 'path',
    placeholder: 'FILE',
    description: 'Accepted exceptions to --fail-on, each with a reason and a content hash.',
  },
} as const satisfies Parameters;

export type ReviewOptions = Input<typeof REVIEW_OPTIONS>;
