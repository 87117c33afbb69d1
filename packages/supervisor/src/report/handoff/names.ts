export const HANDOFF_KIND = 'hermes_session';
export const LOG_FILE = 'log.jsonl';
export const PATCH_FILE = 'changes.patch';
