import type { Settings } from '../terms/settings.ts';

interface Opened {
  backend?: string;
  fixed_folders?: string[];
}

/** What an agent with a shell is told of where its commands run. `opened` is the sandbox, if any. */
export function sandboxBriefing(settings: Settings, opened: Opened | undefined): string[] {
  const { ports, published = [] } = settings;
  const fixed = opened?.fixed_folders ?? [];
  const inside =
    opened?.backend === 'landlock'
      ? 'Commands run in a sandbox. They cannot use /tmp, only the scratch directory ($TMPDIR), and can write nowhere else outside the workspace. On localhost they reach the servers that they start.'
      : 'Commands run in a sandbox with its own /tmp and localhost, and can write nowhere else outside the workspace.';
  return [
    opened &&
      `${inside} Ports of the user's localhost that are open to them (--port): ${ports.join(', ') || 'none'}.`,
    settings.sandbox === 'strict' &&
      "Of the user's home they see only the workspace, toolchains and their settings.",
    fixed.length > 0 &&
      `No entry can be added, removed or replaced directly in ${fixed.join(', ')}. Work in the folders below.`,
    published.length > 0 &&
      `Start a server for the user or the browser tools on one of these (--publish): ${published.map((port) => `localhost:${port}`).join(', ')}. It ends with this run.`,
  ].filter((line) => typeof line === 'string');
}
