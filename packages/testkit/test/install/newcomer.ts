import { mkdtempSync, realpathSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { hosts } from '../../src/hosts/pins.ts';
import { ScratchUser } from '../../src/hosts/scratch-user.ts';
import { output, run } from '../../src/process.ts';
import { removeTree } from '../../src/scratch.ts';

export const SKILLS = 'hermes-skill-assimilator';
export const CRON = 'hermes-automation-adapter';
export const RUNNER = 'hermes-agent-runner';

/** A folder for a whole test file, with a space and a non-ASCII letter in its path. */
export function awkwardFolder(): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'oh é-')));
  afterAll(() => removeTree(root));
  return root;
}

/** A user who types commands in a shell, outside the checkout. */
export class Newcomer extends ScratchUser {
  readonly bin = join(this.home, '.local', 'bin');

  constructor(root: string) {
    super(root);
    this.env.PATH = [this.bin, this.env.PATH].join(delimiter);
    this.env.npm_config_update_notifier = 'false';
  }

  try(command: string, env: NodeJS.ProcessEnv = {}) {
    return run('/bin/sh', ['-c', command], { cwd: this.project, env: { ...this.env, ...env } });
  }

  type(command: string, env: NodeJS.ProcessEnv = {}) {
    return output('/bin/sh', ['-c', command], { cwd: this.project, env: { ...this.env, ...env } });
  }

  async json(command: string, env?: NodeJS.ProcessEnv) {
    return JSON.parse(await this.type(`${command} --json`, env));
  }

  /** What the host says that each installed plugin is granted. */
  async grants(): Promise<Record<string, string[]>> {
    const plugins: { name: string; granted_scopes: string[] }[] =
      await this.json('ooo plugin list');
    return Object.fromEntries(plugins.map((each) => [each.name, each.granted_scopes]));
  }

  /** An environment with no registry, and only Node, a shell and `ooo` on its PATH. */
  withoutCompiler(): NodeJS.ProcessEnv {
    const folder = mkdtempSync(join(this.root, 'bare-'));
    const node = dirname(process.execPath);
    for (const [name, from] of Object.entries({
      node,
      npm: node,
      npx: node,
      sh: '/bin',
      ooo: join(hosts.ouroborosEnvironment, 'bin'),
    })) {
      symlinkSync(join(from, name), join(folder, name));
    }
    return { PATH: [this.bin, folder].join(delimiter), npm_config_offline: 'true' };
  }
}

/** The commands that an output offers for copying. */
export function commandsIn(text: string): string[] {
  return [...text.matchAll(/^ {2}(\S.*)$/gm)].map(([, command]) => command!);
}
