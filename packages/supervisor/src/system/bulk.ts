/** The most entries that a walk of the workspace looks at. */
export const MOST_FILES = 100_000;

/** Folders that tools keep for themselves. No walk enters them. */
export const SKIPPED = new Set([
  '.git',
  '.ouroboros',
  '.hermes',
  'node_modules',
  '.venv',
  '__pycache__',
]);
