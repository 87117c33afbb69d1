/** Installed dependencies and tools' caches: large, and not the skill's own work. */
export const DEPENDENCY_FOLDERS: ReadonlySet<string> = new Set([
  '.venv',
  'venv',
  'node_modules',
  'site-packages',
  '.tox',
  '.nox',
  '.pytest_cache',
  '.mypy_cache',
  '.ruff_cache',
]);

/** Hermes looks for no skills in these. */
export const EXCLUDED_FOLDERS: ReadonlySet<string> = new Set([
  ...DEPENDENCY_FOLDERS,
  '.git',
  '.github',
  '.hub',
  '.archive',
  '__pycache__',
]);

/** Beside a `SKILL.md`, these hold its support files and never another skill. */
export const SUPPORT_FOLDERS: ReadonlySet<string> = new Set([
  'references',
  'templates',
  'assets',
  'scripts',
]);

/** What Hermes and its installer keep in a home. A stray skill in these is not worth a warning. */
export const HOME_STATE_FOLDERS: ReadonlySet<string> = new Set([
  'backups',
  'cache',
  'checkpoints',
  'cron',
  'hermes-agent',
  'home',
  'logs',
  'node',
  'profiles',
  'sandboxes',
  'sessions',
  'workspace',
]);
