import type { Input } from '@ouroboros-hermes/core';
import { reviewOptions } from '@ouroboros-hermes/core/internal';
import { FAIL_ON_CONDITIONS } from '@ouroboros-hermes/hermes-parse/internal';

export const REVIEW_OPTIONS = reviewOptions('risk map', FAIL_ON_CONDITIONS);

export type ReviewOptions = Input<typeof REVIEW_OPTIONS>;
