import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { chmodSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type HermesSettings,
  hosts,
  type LoopbackServer,
  pluginBinary,
  removeTree,
  type RunOptions,
  type RunResult,
  ScratchUser,
  ScriptedModel,
  serveLoopback,
  writeHermesHome,
  writeTree,
} from '@ouroboros-hermes/testkit';
import { afterAll, assert, vi } from 'vitest';
import {
  endFamily,
  type Family,
  membersOf,
} from '@ouroboros-hermes/supervisor/system/processes/family';
import { signal } from '@ouroboros-hermes/supervisor/system/processes/identity';
import {
  type SessionReport,
  sessionReportSchema,
} from '@ouroboros-hermes/supervisor/report/schema';
import {
  type Events,
  isWellFormed,
  type LogRecord,
  type RecordOf,
} from '@ouroboros-hermes/supervisor/session/log/events';
import { readLog } from '@ouroboros-hermes/supervisor/session/log/log';
import { deriveState, type Launch } from '@ouroboros-hermes/supervisor/session/state';
import { listSessions, Session } from '@ouroboros-hermes/supervisor/session/store/store';

export const PLUGIN = 'hermes-agent-runner';
export const EVERYDAY = ['filesystem:read', 'hermes:launch', 'filesystem:write', 'shell:execute'];

export interface Result extends RunResult {
  json: SessionReport & Record<string, any>;
}

/** A new user with the real hosts, a scripted model, and no way off this machine. */
export class Rig {
  readonly hermesHome: string;
  readonly stateDir: string;

  private constructor(
    readonly user: ScratchUser,
    readonly model: ScriptedModel,
    /** The proxy for every other host. It answers by itself, and lists what was asked. */
    readonly outside: LoopbackServer,
  ) {
    this.hermesHome = join(user.home, '.hermes');
    this.stateDir = join(user.home, '.ouroboros', 'plugin-state', PLUGIN);
    for (const name of ['http_proxy', 'https_proxy']) user.env[name] = outside.url;
    user.env.no_proxy = '127.0.0.1';
    writeHermesHome(this.hermesHome, model.url);
  }

  /** Call at the top of a test file. With `scopes`, the real `ooo` installs and trusts the runner. */
  static async create(scopes?: readonly string[]): Promise<Rig> {
    const root = realpathSync(mkdtempSync(join(tmpdir(), 'oh-')));
    const rig = new Rig(new ScratchUser(root), await ScriptedModel.start(), await serveLoopback());
    afterAll(() => rig.#close());
    if (scopes) {
      await rig.user.install('agent-runner');
      await rig.user.trust(PLUGIN, scopes);
    }
    return rig;
  }

  /** Through the real `ooo`. */
  async ooo(args: readonly string[], options?: RunOptions): Promise<Result> {
    return parsed(await this.user.ooo(['hermes', ...args, '--json'], options));
  }

  /** The binary, which reads the same trust record and spares the host's start-up. */
  async cli(args: readonly string[], options?: RunOptions): Promise<Result> {
    return parsed(await this.user.binary('agent-runner', [...args, '--json'], options));
  }

  spawnCli(args: readonly string[]): ChildProcessWithoutNullStreams {
    const { project: cwd, env } = this.user;
    return spawn(process.execPath, [pluginBinary('agent-runner'), ...args], { cwd, env });
  }

  /** Another Hermes home, for a test that needs settings of its own. */
  home(name: string, settings: HermesSettings = {}, files: Record<string, string> = {}): string {
    const home = join(this.user.root, name);
    writeHermesHome(home, this.model.url, settings);
    writeTree(home, files);
    return home;
  }

  /** An executable that runs some Python, and then the pinned Hermes. */
  hermesAfter(name: string, python: string): string {
    const lines = [
      `#!${hosts.hermesEnvironment}/bin/python`,
      python,
      'from hermes_cli.main import main',
      'main()',
    ];
    return this.executable(join(this.user.root, name), lines.join('\n'));
  }

  executable(path: string, content: string): string {
    writeTree('/', { [path]: content });
    chmodSync(path, 0o755);
    return path;
  }

  inProject(...parts: string[]): string {
    return join(this.user.project, ...parts);
  }

  read(path: string): string {
    return readFileSync(this.inProject(path), 'utf8');
  }

  session(id: string): Session {
    return new Session(this.stateDir, id);
  }

  log(id: string): LogRecord[] {
    const { records } = readLog(this.session(id).path('log'));
    // So the published schema is held to what real launches write.
    assert.deepEqual(
      records.filter((record) => !isWellFormed(record)),
      [],
    );
    return records;
  }

  records<Type extends keyof Events>(id: string, type: Type): RecordOf<Type>[] {
    return this.log(id).filter((record): record is RecordOf<Type> => record.type === type);
  }

  launch(id: string): Launch {
    return deriveState(this.log(id)).launches.at(-1)!;
  }

  processes(id: string): unknown[] {
    return deriveState(this.log(id)).launches.flatMap((launch) => membersOf(familyOf(launch)));
  }

  async #close(): Promise<void> {
    for (const { id } of listSessions(this.stateDir)) {
      for (const launch of deriveState(this.log(id)).launches) {
        signal(launch.start.supervisor, 'SIGKILL');
        await endFamily(familyOf(launch));
      }
    }
    await Promise.all([this.model.close(), this.outside.close()]);
    await removeTree(this.user.root);
    const strays = this.outside.requests.filter((request) => !request.includes('/probe'));
    if (strays.length > 0) throw new Error(`Hermes reached for the network: ${strays.join(', ')}`);
  }
}

export function eventually<Value>(check: () => Value | Promise<Value>): Promise<Value> {
  return vi.waitFor(check, { timeout: 120_000, interval: 100 });
}

export function sessionIdIn(text: string): string {
  const id = /Session \S*?([\da-f]{12})/.exec(text)?.[1];
  if (!id) throw new Error(`No session id in: ${text}`);
  return id;
}

function familyOf({ start, latest }: Launch): Family {
  return { mark: start.mark, hermes: latest.hermes_spawned?.process };
}

/** Every session report that a test sees is held to the published schema. */
function parsed(result: RunResult): Result {
  if (result.stdout === '') throw new Error(`Exit ${result.code}, no output: ${result.stderr}`);
  const json = JSON.parse(result.stdout) as Result['json'];
  if ('usage' in json && 'session_id' in json) sessionReportSchema.parse(json);
  return { ...result, json };
}
