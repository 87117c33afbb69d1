import { mkdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { output, run, type RunOptions, type RunResult } from '../process.ts';
import { pluginBinary } from '../repository.ts';
import { stagePlugins } from '../stage.ts';
import { hosts } from './pins.ts';

type Host = 'hermes' | 'ouroboros';

const BIN: Record<Host, string> = {
  hermes: join(hosts.hermesEnvironment, 'bin'),
  ouroboros: join(hosts.ouroborosEnvironment, 'bin'),
};

/** A new user inside `root`: an empty HOME, a project folder, and nothing of the real environment. */
export class ScratchUser {
  readonly home: string;
  readonly project: string;
  readonly env: NodeJS.ProcessEnv;

  constructor(readonly root: string) {
    this.home = join(root, 'home');
    this.project = join(root, 'project');
    for (const folder of [this.home, this.project]) mkdirSync(folder, { recursive: true });
    this.env = {
      HOME: this.home,
      PATH: [dirname(process.execPath), BIN.ouroboros, BIN.hermes, '/usr/bin', '/bin'].join(
        delimiter,
      ),
      LANG: 'C.UTF-8',
      // Keeps the host from wrapping its messages in the middle of a phrase.
      COLUMNS: '400',
      DO_NOT_TRACK: '1',
    };
  }

  /** Runs the built binary of `plugins/<folder>`, with no host involved. */
  binary(folder: string, args: readonly string[], options?: RunOptions): Promise<RunResult> {
    return run(process.execPath, [pluginBinary(folder), ...args], this.within(options));
  }

  ooo(args: readonly string[], options?: RunOptions): Promise<RunResult> {
    return run(join(BIN.ouroboros, 'ooo'), args, this.within(options));
  }

  hermes(args: readonly string[], options?: RunOptions): Promise<RunResult> {
    return run(join(BIN.hermes, 'hermes'), args, this.within(options));
  }

  /** Runs a script that can import the host's own modules, and parses the JSON that it prints. */
  async python<Result>(
    host: Host,
    script: string,
    args: readonly string[] = [],
    options?: RunOptions,
  ): Promise<Result> {
    return JSON.parse(
      await output(join(BIN[host], 'python'), [script, ...args], this.within(options)),
    ) as Result;
  }

  /** Stages `plugins/<folder>` and has the real `ooo` install it, untrusted. */
  async install(folder: string): Promise<void> {
    const staged = stagePlugins(join(this.root, 'staged'), [folder]);
    await output(join(BIN.ouroboros, 'ooo'), ['plugin', 'install', ...staged], this.within());
  }

  async trust(plugin: string, scopes: readonly string[]): Promise<void> {
    const flags = scopes.flatMap((scope) => ['--scope', scope]);
    await output(join(BIN.ouroboros, 'ooo'), ['plugin', 'trust', plugin, ...flags], this.within());
  }

  private within(options: RunOptions = {}): RunOptions {
    return { cwd: this.project, ...options, env: { ...this.env, ...options.env } };
  }
}
