import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { output } from '../../src/process.ts';
import { publishedPackages } from '../../src/release/workspace.ts';
import { REPOSITORY_ROOT } from '../../src/repository.ts';
import { scratch, writeTree } from '../../src/scratch.ts';

const LEFT_OUT = new Set(['.git', '.turbo', 'docs', 'fixtures']);

/** This repository, built, as a new git repository with no changeset pending. It borrows node_modules. */
export async function workspaceCopy() {
  const root = scratch();
  cpSync(REPOSITORY_ROOT, root, {
    recursive: true,
    filter(source, target) {
      if (basename(source) !== 'node_modules')
        return !LEFT_OUT.has(relative(REPOSITORY_ROOT, source));
      symlinkSync(source, target);
      return false;
    },
  });
  for (const file of readdirSync(join(root, '.changeset'))) {
    if (file.endsWith('.md')) rmSync(join(root, '.changeset', file));
  }
  const git = (...args: string[]) =>
    output('git', args, { cwd: root, env: { PATH: process.env.PATH } });
  await git('init', '--initial-branch=main');
  await git('config', 'user.name', 'Test');
  await git('config', 'user.email', 'test@example.com');
  await git('commit', '--allow-empty', '--message=Start');
  return {
    root,
    git,
    read: (path: string) => readFileSync(join(root, path), 'utf8'),
    /** By folder name. */
    versions: () =>
      Object.fromEntries(publishedPackages(root).map((p) => [basename(p.folder), p.version])),
    addChangeset: (folder: string, bump: string, summary: string) =>
      writeTree(root, {
        [`.changeset/${folder}.md`]: `---\n'@ouroboros-hermes/${folder}': ${bump}\n---\n\n${summary}\n`,
      }),
  };
}

export function bumped(version: string | undefined, bump: 'minor' | 'patch') {
  const [major, minor, patch] = version!.split('.').map(Number);
  return bump === 'minor' ? `${major}.${minor! + 1}.0` : `${major}.${minor}.${patch! + 1}`;
}
