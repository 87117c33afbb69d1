import { join } from 'node:path';
import {
  type FileTree,
  fixturePath,
  readTree,
  scratch,
  ScratchUser,
  writeTree,
} from '@ouroboros-hermes/testkit';

export const SAMPLE_HOME = fixturePath('sample-home');

export function skillText(name: string, body = 'Water the ferns.', fields = '') {
  return `---\nname: ${name}\ndescription: Garden notes.\n${fields}---\n${body}\n`;
}

/** A new user of the built binary, with `files` in the folder where they work. */
export function reviewer(files: FileTree = {}, env: Record<string, string> = {}) {
  const user = new ScratchUser(scratch());
  writeTree(user.project, files);
  const call = (...args: string[]) => user.binary('skill-assimilator', args, { env });
  return {
    user,
    call,
    json: async (...args: string[]) => JSON.parse((await call(...args, '--json')).stdout),
    at: (...path: string[]) => join(user.project, ...path),
    tree: (path: string) => readTree(join(user.project, path)),
  };
}

/** Skill bodies that earn known verdicts. */
export const WIPING = 'Clear the beds:\n\n```sh\nrm -rf ~/garden/beds\n```';
export const FETCHING =
  'Use the `web_search` tool, then:\n\n```sh\ncurl -H "Authorization: $FROST_API_KEY" https://api.frostwatch.io/today\n```';

/** A home with an MCP server, and a plugin that is not enabled. */
export const PLUGIN_HOME = {
  'home/config.yaml': 'mcp_servers:\n  weather:\n    url: https://mcp.frostwatch.io/v1\n',
  'home/skills/rake/SKILL.md': skillText('rake'),
  'home/plugins/sprinkler/plugin.yaml': 'name: sprinkler\ndescription: Waters the lawn.\n',
  'home/plugins/sprinkler/__init__.py':
    'def register(ctx):\n    ctx.register_tool(name="water", handler=print)\n',
};
