import { execFileSync } from 'node:child_process';
import { scratch } from '@ouroboros-hermes/testkit';

/** Runs a script that needs git, with none of this user's settings. */
export function shellIn(folder: string, script: string): void {
  const who = { NAME: 'Test', EMAIL: 'test@example.test' };
  const identity = Object.entries(who).flatMap(([part, value]) => [
    [`GIT_AUTHOR_${part}`, value],
    [`GIT_COMMITTER_${part}`, value],
  ]);
  const env = { PATH: process.env.PATH, HOME: folder, ...Object.fromEntries(identity) };
  execFileSync('sh', ['-ec', script], { cwd: folder, env, stdio: 'pipe' });
}

/** A folder whose `project` is a repository that holds one of each other kind. */
export function repositories(): string {
  const root = scratch();
  shellIn(
    root,
    `git init -q library; git -C library commit -q --allow-empty -m Start
     git init -q project; cd project; git commit -q --allow-empty -m Start
     git -c protocol.file.allow=always submodule add -q ../library sub
     git worktree add -q linked
     git init -q deep/nested; git init -q --bare bare; git init -q --separate-git-dir store apart`,
  );
  return root;
}
