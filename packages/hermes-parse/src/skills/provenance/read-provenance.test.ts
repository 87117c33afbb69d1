import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { type FileTree, scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../files/memory-source.ts';
import { readProvenance } from './read-provenance.ts';

const COMMIT = 'a1'.repeat(20);
const OTHER = 'b2'.repeat(20);
const ON_MAIN = 'ref: refs/heads/main\n';
const read = (files: FileTree) =>
  readProvenance('/r/skills/sow', memorySource({ 'r/skills/sow/SKILL.md': '', ...files }));

describe('readProvenance', () => {
  it.each<[string, FileTree]>([
    ['a detached HEAD', { 'r/.git/HEAD': `${COMMIT}\n` }],
    [
      'a loose ref, which beats a packed one',
      {
        'r/.git/HEAD': ON_MAIN,
        'r/.git/refs/heads/main': COMMIT,
        'r/.git/packed-refs': `${OTHER} refs/heads/main\n`,
      },
    ],
    [
      'a worktree with packed refs',
      {
        'r/.git': 'gitdir: ../main/.git/worktrees/r\n',
        'main/.git/worktrees/r/HEAD': ON_MAIN,
        'main/.git/worktrees/r/commondir': '../..\n',
        'main/.git/packed-refs': `${OTHER} refs/heads/main-2\n${COMMIT} refs/heads/main\n`,
      },
    ],
  ])('finds the commit of %s', (_name, files) => {
    expect(read(files).gitCommit).toBe(COMMIT);
  });

  it.each(['ref: refs/../../secret', 'ref: /r/secret', 'ref: config', 'ref: refs/loop', 'text'])(
    'goes nowhere from a HEAD of "%s"',
    (head) => {
      const { gitCommit, filesRead } = read({
        'r/.git/HEAD': head,
        'r/.git/refs/loop': 'ref: refs/loop',
        'r/.git/config': COMMIT,
        'r/secret': COMMIT,
        '.git/HEAD': OTHER,
      });
      expect(gitCommit).toBeUndefined();
      expect(filesRead.filter((path) => /secret|config/.test(path))).toEqual([]);
    },
  );

  it('follows no link from HEAD', () => {
    const root = scratch({ '.git/config': COMMIT });
    symlinkSync('config', join(root, '.git/HEAD'));
    expect(readProvenance(root)).toMatchObject({ gitCommit: undefined, filesRead: [] });
  });

  it.each<[FileTree, string | undefined]>([
    [{ 'r/pyproject.toml': '[project]\nname = "hermes-agent"\nversion = "0.19.0"\n' }, '0.19.0'],
    [{ 'r/PKG-INFO': 'Metadata-Version: 2.4\nName: hermes-agent\nVersion: 0.18.2\n' }, '0.18.2'],
    [{ 'r/pyproject.toml': '[project]\nname = "garden"\nversion = "1.0"\n' }, undefined],
  ])("reads Hermes's version from %j", (files, version) => {
    expect(read(files).hermesVersion).toBe(version);
  });
});
