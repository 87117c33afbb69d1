export const HANDOFF_KIND = 'hermes_session';
export const LOG_FILE = 'log.jsonl';
export const PATCH_FILE = 'changes.patch';
export const GOAL_FILE = 'auto-goal.txt';
export const SEED_FILE = 'follow-up.seed.yaml';

/** For Ouroboros to read, so only JSON lists them. */
export const FOR_OUROBOROS = [SEED_FILE, GOAL_FILE];
