import type { Input } from '@ouroboros-hermes/core';
import { reviewOptions } from '@ouroboros-hermes/core/command/review';
import { FAIL_ON_CONDITIONS } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';

export const REVIEW_OPTIONS = reviewOptions('risk map', FAIL_ON_CONDITIONS);

export type ReviewOptions = Input<typeof REVIEW_OPTIONS>;
