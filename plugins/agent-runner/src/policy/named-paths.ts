import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { HermesTool } from '@ouroboros-hermes/hermes-parse/internal';
import { realPath } from './real-path.ts';
import type { ToolCall } from './verdict.ts';

const PATCH_HEADER = /^\*\*\*\s*(Update|Add|Delete|Move)\s+File:\s*(.+)$/s;
const NOT_A_FILE = /^(?:(?:https?|wss?):\/\/|data:|about:)/i;

/** The paths in a call's arguments, as the model wrote them. */
export function namedPaths(
  { tool: name, args }: ToolCall,
  tool: HermesTool,
): { reads: string[]; writes: string[] } {
  const reads = stringsIn(args, tool.reads).flatMap((text) => {
    // An argument that only takes paths has no URLs, however much a path may look like one.
    if (!tool.urls) return text;
    if (/^\s*(?:view-source:)?file:/i.test(text)) return pathOfFileUrl(text);
    return NOT_A_FILE.test(text) || tool.toolset === 'browser' ? [] : text;
  });
  const patched = stringsIn(args, [tool.patch]).flatMap(pathsInPatch);
  return {
    reads: name === 'search_files' && reads.length === 0 ? ['.'] : reads,
    writes: [...stringsIn(args, tool.writes), ...patched],
  };
}

export function stringsIn(
  args: ToolCall['args'],
  keys: readonly (string | undefined)[] = [],
): string[] {
  return keys
    .flatMap((key) => (key === undefined ? [] : args[key]))
    .flatMap((value) => (typeof value === 'number' ? String(value) : value))
    .filter((value): value is string => typeof value === 'string' && value !== '');
}

function pathsInPatch(patch: string): string[] {
  return patch.split('\n').flatMap((line) => {
    const [, operation, path = ''] = PATCH_HEADER.exec(line) ?? [];
    if (operation === undefined) return [];
    const arrow = operation === 'Move' ? path.indexOf('->', 1) : -1;
    const paths = arrow < 0 ? [path] : [path.slice(0, arrow), path.slice(arrow + 2)];
    return paths.map((each) => each.trim());
  });
}

function pathOfFileUrl(url: string): string {
  const bare = url.trim().replace(/^view-source:/i, '');
  try {
    return fileURLToPath(bare);
  } catch {
    return bare.replace(/^file:\/*/i, '/');
  }
}

/** Where a path leads on this machine. `~name` is taken to lie beside the user's home. */
export function hostPath(
  path: string,
  { cwd, userHome }: Pick<ToolCall, 'cwd' | 'userHome'>,
): string {
  const expanded = path.replace(/^~([^/]*)/, (_tilde, user: string) =>
    user === '' ? userHome : posix.join(userHome, '..', user),
  );
  return realPath(expanded.startsWith('/') ? expanded : `${cwd}/${expanded}`);
}

/** Where a path lives on another machine or in a container: `ssh://host/srv/app/notes.md`. */
export function remotePath(path: string, { backend, backendHost, cwd }: ToolCall): string {
  const whole = /^[/~]/.test(path) ? posix.normalize(path) : posix.join(cwd, path);
  return `${backend}://${backendHost ?? ''}${whole.startsWith('/') ? '' : '/'}${whole}`;
}
