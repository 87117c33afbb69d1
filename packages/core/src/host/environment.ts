import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

// The host sets these itself or never takes them from a project. Dropping them would let
// a project steer us by merely naming one.
const NEVER_FROM_A_PROJECT = /^(?:HOME|PATH|OUROBOROS_PLUGIN_\w+)$/;
/** The same, but an older host did take them. */
const NO_LONGER_FROM_A_PROJECT = /^(?:HERMES_(?:REAL_)?HOME|SHELL|XDG_CONFIG_HOME|CI|GIT_\w+)$/;

/**
 * The host merges the project's `.env` into our environment. These are the variables that may
 * have come that way. Without them, a cloned repository cannot choose a home, an executable or a grant.
 */
export function projectVariables(env: Environment, project: string): string[] {
  const text = textOf(join(project, '.env'));
  const isUsers = (name: string, value = ''): boolean =>
    !text.includes(value) ||
    textOf(`/proc/${process.ppid}/environ`).split('\0').includes(`${name}=${value}`);
  return namesIn(text).filter(
    (name) =>
      !NEVER_FROM_A_PROJECT.test(name) &&
      !(NO_LONGER_FROM_A_PROJECT.test(name) && isUsers(name, env[name])),
  );
}

export function withoutVariables(env: Environment, names: readonly string[]): Environment {
  const dropped = new Set(names);
  return Object.fromEntries(Object.entries(env).filter(([name]) => !dropped.has(name)));
}

/** Any word before an `=` counts: python-dotenv finds names in places that a line rule would miss. */
function namesIn(dotenv: string): string[] {
  const words = dotenv
    .replaceAll('\u0085', '\n')
    .replace(/^[ \t]*#[^'"\r\n]*$/gm, '')
    .split('=')
    .slice(0, -1);
  return words.map((before) => before.split(/[^\w]+/).findLast((word) => word !== '') ?? '');
}

/** What we cannot read, the host could not merge. */
function textOf(path: string): string {
  try {
    return statSync(path).isFile() ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}
