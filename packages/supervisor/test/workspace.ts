import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { concludeLaunch } from '../src/closing/conclude.ts';
import { defaultSettings } from '../src/launch/base-settings.ts';
import { Masker } from '../src/policy/secrets/masker.ts';
import { patchOf } from '../src/report/changes/patch.ts';
import type { Events } from '../src/session/log/events.ts';
import { readLog, SessionLog, stateOf } from '../src/session/log/log.ts';
import type { SessionState } from '../src/session/state.ts';
import { Session } from '../src/session/store/store.ts';
import { newMark } from '../src/system/processes/family.ts';
import { ownIdentity } from '../src/system/processes/identity.ts';
import { sessionChanges } from '../src/workspace/changes/session-changes.ts';
import { Baseline, type Limits } from '../src/workspace/snapshot/baseline.ts';
import { boundsOf } from '../src/workspace/snapshot/bounds.ts';
import { undoChanges } from '../src/workspace/undo/undo.ts';
import { AGENT, started } from './records.ts';
import { shellIn } from './repositories.ts';

interface Options {
  limits?: Limits;
  secrets?: string[];
  /** What a file tool names for writing, before the script runs. */
  writes?: string[];
  /** Its supervisor is not this process, but one that has died. */
  dies?: boolean;
}

/** A session in which shell scripts play the agent. */
export class Workspace {
  readonly session: Session;

  constructor(
    readonly cwd = scratch(),
    stateDir = scratch(),
  ) {
    this.session = Session.create(stateDir);
    mkdirSync(this.session.folder, { recursive: true });
  }

  static with(script: string): Workspace {
    const workspace = new Workspace();
    workspace.shell(script);
    return workspace;
  }

  get state(): SessionState {
    return stateOf(readLog(this.session.path('log')));
  }

  shell(script: string): void {
    shellIn(this.cwd, script);
  }

  async begin({ limits, writes = [], dies }: Options = {}): Promise<Baseline> {
    const log = new SessionLog(this.session.path('log'));
    const settings = defaultSettings(this.cwd);
    log.append(started({ settings, mark: newMark(), ...(!dies && { supervisor: ownIdentity() }) }));
    const bounds = boundsOf(settings, this.session.stateDir, []);
    const baseline = await Baseline.take(
      this.session,
      log.state.launches.length,
      bounds,
      undefined,
      limits,
    );
    const paths = writes.map((path) => join(this.cwd, path));
    baseline.include(paths);
    const call = { ...AGENT, call_id: '1', tool: 'write_file', summary: '', args: { text: '' } };
    log.append({
      type: 'tool_allowed',
      ...call,
      scopes: ['filesystem:write'],
      reads: [],
      writes: paths,
      contacts: [],
      changes: [],
    });
    log.close();
    return baseline;
  }

  async end({ secrets = [] }: Options = {}): Promise<Events['workspace_changed']> {
    const masker = new Masker();
    masker.learn(secrets);
    const log = new SessionLog(this.session.path('log'));
    await concludeLaunch(this.session, log, 0, { masker, ambient: process.env });
    return log.state.launches.at(-1)!.latest.workspace_changed!;
  }

  async launch(script: string, options?: Options): Promise<Events['workspace_changed']> {
    await this.begin(options);
    this.shell(script);
    return this.end(options);
  }

  patch(): string {
    return patchOf(sessionChanges(this.session, this.state));
  }

  /** Each path's action, or the reason why it was kept. */
  undo(isRedo = false): Record<'restored' | 'kept', Record<string, string>> {
    const { restored, kept } = undoChanges(
      this.session.id,
      sessionChanges(this.session, this.state),
      isRedo,
    );
    return {
      restored: Object.fromEntries(
        restored.map(({ path, action }) => [relative(this.cwd, path), action]),
      ),
      kept: Object.fromEntries(kept.map(({ path, reason }) => [relative(this.cwd, path), reason])),
    };
  }

  read(path: string): string {
    return readFileSync(join(this.cwd, path), 'utf8');
  }

  picture(): Record<string, string> {
    return pictureOf(this.cwd);
  }
}

/** All that `undo` answers for: each name's bytes, with its kind, mode and content. */
export function pictureOf(root: string): Record<string, string> {
  const picture: Record<string, string> = {};
  const folders = [''];
  const bytes = (name: string) =>
    Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
  for (const folder of folders) {
    for (const name of readdirSync(bytes(folder), 'latin1').map((each) => folder + each)) {
      const status = lstatSync(bytes(name));
      if (status.isDirectory()) folders.push(`${name}/`);
      const content = status.isFile() ? readFileSync(bytes(name), 'latin1') : '';
      picture[name] = status.isSymbolicLink()
        ? `-> ${readlinkSync(bytes(name), 'latin1')}`
        : `${status.mode.toString(8)} ${content}`;
    }
  }
  return picture;
}

/** One change of every kind. */
export const EVERY_KIND = {
  before: `mkdir -p src/deep empty was-folder locked; echo one > src/a.txt; echo two > src/deep/b.txt
    echo same > same.txt; echo run > tool.sh; chmod 755 tool.sh; echo key > private; chmod 600 private
    ln -s src/a.txt link; ln -s nowhere dangling; echo file > was-file; echo inner > was-folder/inner
    echo plain > to-link; echo held > locked/held; printf '\\0\\1' > image.bin; mkdir moved; echo m > moved/m`,
  script: `echo more >> src/a.txt; rm -r src/deep; rmdir empty; chmod 644 tool.sh; rm private dangling
    ln -sf same.txt link; rm was-file; mkdir was-file; echo new > was-file/new; rm -r was-folder
    echo file > was-folder; ln -sf same.txt to-link; echo changed > locked/held; chmod 555 locked
    printf '\\0\\2' > image.bin; mkdir -p new/deep; echo added > new/deep/c.txt; chmod 500 new/deep
    mv moved elsewhere; ln -s elsewhere moved`,
  /** Lets the test's folder be removed. */
  unlock: 'chmod -R u+rwx .',
};
