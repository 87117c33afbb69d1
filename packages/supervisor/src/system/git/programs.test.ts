import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { repositories, shellIn } from '../../../test/repositories.ts';
import { Workspace } from '../../../test/workspace.ts';

const hook = (path: string, text = 'true') => `echo ${text} > ${path}; chmod +x ${path}`;

function launch(before: string) {
  const cwd = join(repositories(), 'project');
  shellIn(cwd, before);
  const foundAfter = async (script: string) => {
    const { git_programs = [] } = await new Workspace(cwd).launch(script);
    return git_programs
      .map(({ file, kind, setting }) => `${relative(cwd, file)} ${setting ?? kind}`)
      .sort();
  };
  return { foundAfter };
}

test('everyday work with git, and what was there before, are not told', async () => {
  const { foundAfter } = launch(`git config core.pager less; ${hook('.git/hooks/pre-push')}`);
  const script = `git remote add origin ../bare; git config branch.main.remote origin
    git config alias.st status; git config core.fsmonitor false; git init -q fresh
    ${hook('.git/hooks/pre-push')}; echo true > .git/hooks/pre-commit`;
  expect(await foundAfter(script)).toEqual([]);
});

test('a new or changed hook is told, in any repository', async () => {
  const { foundAfter } = launch(
    `git config core.hooksPath own; mkdir own; echo true > own/pre-push
     ${hook('bare/hooks/update')}; ${hook('check.sh')}; ln -s ../../check.sh store/hooks/pre-commit`,
  );
  const script = `chmod +x own/pre-push; ${hook('bare/hooks/update', 'false')}; echo false > check.sh
    ${hook('.git/modules/sub/hooks/post-merge')}; ${hook('deep/nested/.git/hooks/pre-commit')}`;
  expect(await foundAfter(script)).toEqual([
    '.git/modules/sub/hooks/post-merge hook',
    'bare/hooks/update hook',
    'deep/nested/.git/hooks/pre-commit hook',
    'own/pre-push hook',
    'store/hooks/pre-commit hook',
  ]);
});

test('a new or changed setting that runs a program is told, wherever git would read it', async () => {
  const { foundAfter } = launch('git config core.pager less; git config include.path ../more');
  const script = `git config core.pager ./mine; git config alias.go '!./mine'
    git config credential.helper mine; git config -f more diff.a.b.textconv ./mine
    git config -f .git/worktrees/linked/config.worktree core.fsMonitor ./mine
    git -C sub config filter.x.clean ./mine; git -C apart config includeIf.onbranch:x.path big
    head -c 2000000 /dev/zero > store/big`;
  expect(await foundAfter(script)).toEqual([
    '.git/config alias.go',
    '.git/config core.pager',
    '.git/config credential.helper',
    '.git/modules/sub/config filter.x.clean',
    '.git/worktrees/linked/config.worktree core.fsmonitor',
    'more diff.a.b.textconv',
    'store/big unread',
    'store/config includeif.onbranch:x.path',
  ]);
});
