export const HANDOFF_KIND = 'hermes_session';
export const LOG_FILE = 'log.jsonl';
