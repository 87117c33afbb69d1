import { spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryPathIn } from '@ouroboros-hermes/core/output/atomic-file';
import { commonFolderOf } from './repositories.ts';

const MOST_COMMITS = 1000;
const PATIENCE_MILLISECONDS = 3000;

export interface Commit {
  id: string;
  subject: string;
}

/** Lists commits with git, which is shown a repository's objects and none of its settings. */
export class CommitReader {
  #isSlow = false;

  constructor(
    private readonly git: string | undefined,
    private readonly scratch: string,
  ) {}

  /** Those that `tips` reach and `known` do not, the newest first. Null if git is absent or cannot tell. */
  between(gitFolder: string, known: readonly string[], tips: readonly string[]): Commit[] | null {
    if (tips.length === 0) return [];
    if (this.git === undefined || this.#isSlow) return null;
    const common = commonFolderOf(gitFolder);
    const empty = temporaryPathIn(this.scratch);
    try {
      mkdirSync(join(empty, 'refs'), { recursive: true });
      writeFileSync(join(empty, 'HEAD'), 'ref: refs/heads/none\n');
      const format = tips[0]?.length === 64 ? 'sha256' : 'sha1';
      writeFileSync(
        join(empty, 'config'),
        `[core]\nrepositoryformatversion=1\nbare=true\n[extensions]\nobjectformat=${format}\n`,
      );
      const options = [
        '--ignore-missing',
        `--max-count=${MOST_COMMITS}`,
        '--format=%x00%H %<(200,trunc)%s',
        '--stdin',
      ];
      const { status, stdout, signal } = spawnSync(this.git, ['rev-list', ...options], {
        cwd: empty,
        env: {
          GIT_DIR: empty,
          GIT_OBJECT_DIRECTORY: join(common, 'objects'),
          GIT_SHALLOW_FILE: join(common, 'shallow'),
          GIT_CONFIG_NOSYSTEM: '1',
        },
        input: [...tips, ...known.map((id) => `^${id}`), ''].join('\n'),
        encoding: 'utf8',
        timeout: PATIENCE_MILLISECONDS,
        killSignal: 'SIGKILL',
      });
      this.#isSlow = signal !== null;
      if (status !== 0) return null;
      return [...stdout.matchAll(/^\0(\w+) (.*)$/gm)].map(([, id = '', subject = '']) => ({
        id,
        subject: subject.trim(),
      }));
    } catch {
      // The disk is full.
      return null;
    } finally {
      rmSync(empty, { recursive: true, force: true });
    }
  }
}
