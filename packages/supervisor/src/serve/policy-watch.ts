import { mkdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { bytesOf, entryStatOf, statOf } from '../system/files.ts';
import { ancestorsOf } from '../system/git/repositories.ts';
import { isInside, realPath } from '../system/real-path.ts';
import type { Oversight } from './oversight.ts';

interface Watched {
  path: string;
  /** Where the path led, which differs if it is a link. */
  file: string;
  link: string | undefined;
  bytes: Buffer;
  mode: number | undefined;
  /** A mount guards a file only until that is replaced. */
  mountedInode: number | undefined;
}

/**
 * Ends a launch whose policy has changed, so that the next is bound by the new one. Where no
 * mount kept the agent's commands from the file, it is also put back.
 */
export class PolicyWatch {
  readonly #watched: Watched[];

  constructor(private readonly oversight: Oversight) {
    this.#watched = (oversight.plan.settings.policies ?? []).map((named) => {
      const path = join(realPath(dirname(named)), basename(named));
      const link = entryStatOf(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
      const { mode, ino } = statOf(path) ?? {};
      const bytes = bytesOf(path) ?? Buffer.of();
      return {
        path,
        file: realPath(path),
        link,
        bytes,
        mode,
        mountedInode: link ? undefined : ino,
      };
    });
  }

  look(): void {
    const [changed] = this.#changed();
    if (!changed) return;
    const message = `${changed.path} was changed or removed, and a launch keeps the policy that it began with.`;
    this.oversight.stop({ reason: 'policy_changed', message });
  }

  /** Call once none of the agent's programs is left to change a file again. */
  restore(): void {
    const { recorder } = this.oversight;
    for (const policy of this.#changed().filter((each) => this.#isWithinReach(each)))
      recorder.write(() => this.#putBack(policy));
  }

  #changed(): Watched[] {
    return this.#watched.filter((policy) => {
      const status = statOf(policy.path);
      const isSame =
        realPath(policy.path) === policy.file &&
        status?.size === policy.bytes.length &&
        bytesOf(policy.path)?.equals(policy.bytes);
      if (isSame && status.ino !== policy.mountedInode) policy.mountedInode = undefined;
      return !isSame;
    });
  }

  #isWithinReach({ path, file, mountedInode }: Watched): boolean {
    const { launch } = this.oversight;
    if (!launch.scopes.has('shell:execute')) return false;
    if (!launch.latest.sandbox_opened) return true;
    const { workspace, isConfined } = this.oversight.places;
    const isInWorkspace = workspace.some((each) => isInside(path, each) || isInside(file, each));
    return isInWorkspace && !(isConfined && mountedInode !== undefined);
  }

  #putBack(policy: Watched): void {
    const { path, file, link, bytes, mode = 0o644 } = policy;
    const { session, state, recorder } = this.oversight;
    const changed = bytesOf(path);
    const name = `policy-${state.launches.length}-${this.#watched.indexOf(policy) + 1}.yaml`;
    const kept = join(session.path('outputs'), name);
    if (changed) writeFileAtomic(kept, changed, { mode: 0o600 });
    for (const each of new Set([file, path])) {
      // A folder on the way may have become a link, through which nothing must be written.
      const detour = ancestorsOf(dirname(each)).findLast((folder) => realPath(folder) !== folder);
      rmSync(detour ?? each, { recursive: true, force: true });
      mkdirSync(dirname(each), { recursive: true });
    }
    writeFileAtomic(file, bytes, { mode: mode & 0o777 });
    if (link !== undefined) symlinkSync(link, path);
    recorder.record({ type: 'policy_restored', path, kept: changed ? kept : null });
  }
}
