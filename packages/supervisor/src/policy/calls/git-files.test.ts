import { join } from 'node:path';
import { expect, test } from 'vitest';
import { grantOf } from '../../../test/records.ts';
import { repositories, shellIn } from '../../../test/repositories.ts';
import { ALL_SCOPES } from '../../terms/grant.ts';
import { verdictOn } from './judge.ts';
import { placesOf } from '../places.ts';

/** Tells whether a call is allowed with every scope, after `script` has run in the project. */
function gate(script: string) {
  const root = repositories();
  const cwd = join(root, 'project');
  shellIn(cwd, script);
  const unused = join(root, 'unused');
  const places = placesOf({
    workspace: [cwd],
    userHome: root,
    skillFolders: [],
    temporary: unused,
    home: unused,
    install: unused,
    executable: unused,
    stateDir: unused,
    lockfile: unused,
    trustRoot: unused,
  });
  const grant = grantOf(ALL_SCOPES, { confirmed: [...ALL_SCOPES] });
  const where = { backend: 'local', backendHost: null, cwd, userHome: root };
  return (tool: string, args: Record<string, unknown>) =>
    verdictOn({ tool, args, ...where }, grant, places).allowed;
}

test("file tools cannot write what configures any of the workspace's repositories", () => {
  const allows = gate(`git config include.path ../team.cfg; git config core.hooksPath .husky/_
    git config -f team.cfg includeIf.gitdir:/nowhere/.path conf/more.cfg
    git -C deep/nested config core.hooksPath ../../shared-hooks
    git config -f ../.gitconfig core.hooksPath .githooks
    ln -s ../../check.sh .git/hooks/pre-commit; ln -s .git/config innocent
    mkdir half; echo 'ref: refs/heads/main' > half/HEAD`);
  const paths =
    `.git/config .git/hooks/post-index-change .GIT/Config .g\u200cit/config .git/commondir
    .git/modules/sub/config .git/worktrees/linked/config.worktree .git/worktrees/linked/commondir
    sub/.git linked/.git deep/nested/.git/hooks/pre-push bare/config store/hooks/pre-push innocent
    team.cfg TEAM.cfg conf/more.cfg .husky/_/pre-commit shared-hooks/pre-push .githooks/pre-push
    check.sh new/.git new/.git/config forged/HEAD half/config half/objects/x`.split(/\s+/);
  expect(paths.filter((path) => allows('write_file', { path }))).toEqual([]);
  expect(paths.filter((path) => allows('patch', { patch: `*** Move File: a -> ${path}` }))).toEqual(
    [],
  );
  expect(paths.filter((path) => !allows('read_file', { path }))).toEqual([]);
});

test('ordinary files stay writable, and commands may configure git', () => {
  const allows = gate('git config core.hooksPath .');
  const paths = `.gitignore .gitattributes .github/workflows/ci.yml .git/info/exclude src/config
    .git/COMMIT_EDITMSG src/hooks/use-a.ts hooks/a.ts sub/config linked/a.ts head.html`.split(
    /\s+/,
  );
  expect(paths.filter((path) => !allows('write_file', { path }))).toEqual([]);
  expect(allows('write_file', { path: 'pre-commit' })).toBe(false);
  expect(allows('terminal', { command: 'git remote add origin ../bare' })).toBe(true);
  expect(allows('terminal', { command: 'cp check.sh .git/hooks/pre-push' })).toBe(true);
});
