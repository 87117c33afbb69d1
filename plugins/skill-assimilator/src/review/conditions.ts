import { FAIL_ON_CONDITIONS } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';

/** What `--fail-on` takes, and what a waiver can allow. */
export const CONDITIONS = FAIL_ON_CONDITIONS;

export type Condition = (typeof CONDITIONS)[number];
