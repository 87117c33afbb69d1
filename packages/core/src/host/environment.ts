import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

export type Environment = Readonly<Record<string, string | undefined>>;

// The host sets these itself or never takes them from a project. Dropping them would let
// a project steer us by merely naming one.
const NEVER_FROM_A_PROJECT = /^(?:HOME|PATH|OUROBOROS_PLUGIN_\w+)$/;

/**
 * The host merges the project's `.env` into our environment. This takes it out again, so that a
 * cloned repository cannot choose a home, an executable or a grant. Only names are read from it.
 */
export function withoutProjectVariables(env: Environment, project: string): Environment {
  const named = namesInDotenv(join(project, '.env'));
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !named.has(name) || NEVER_FROM_A_PROJECT.test(name)),
  );
}

function namesInDotenv(path: string): Set<string> {
  try {
    if (!statSync(path).isFile()) return new Set();
    // Any word before an `=` counts: python-dotenv finds names in places that a line rule would miss.
    const words = readFileSync(path, 'utf8')
      .replaceAll('\u0085', '\n')
      .replace(/^[ \t]*#[^'"\r\n]*$/gm, '')
      .split('=')
      .slice(0, -1);
    return new Set(
      words.map((before) => before.split(/[^\w]+/).findLast((word) => word !== '') ?? ''),
    );
  } catch {
    // What we cannot read, the host could not merge.
    return new Set();
  }
}
