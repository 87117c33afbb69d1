import { chmodSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type FileTree, scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../files/memory-source.ts';
import { LIMITS } from '../limits.ts';
import { scanSkills } from './scan-skills.ts';
import { sha256 } from '../files/sha256.ts';
import { loadSkillFiles } from './skill-files.ts';

const SKILL = { 'SKILL.md': '---\nname: sow\n---\nSow thinly.\n' };
const fromDisk = (path: string) => loadSkillFiles(scanSkills(path).skills[0]!);
const fromMemory = (files: FileTree) =>
  loadSkillFiles(scanSkills('/', { source: memorySource({ ...SKILL, ...files }) }).skills[0]!);

describe('loadSkillFiles', () => {
  it('gives bytes to copy and text to analyse', () => {
    const root = scratch({ ...SKILL, 'run.sh': 'ls\r\n', 'seed.bin': new Uint8Array(8) });
    chmodSync(join(root, 'run.sh'), 0o755);
    const { files, content, filesRead } = fromDisk(root);
    expect(files[1]).toMatchObject({ size: 4, sha256: sha256('ls\r\n'), executable: true });
    expect(content).toMatchObject({ bodyLine: 4, description: 'Sow thinly.' });
    expect(content.files.slice(1)).toEqual([
      { path: 'run.sh', text: 'ls\n', executable: true },
      { path: 'seed.bin', head: Buffer.alloc(8), executable: false },
    ]);
    expect(filesRead).toEqual(files.map(({ path }) => join(root, path)));
  });

  it('lets nothing in the skill hide a file', () => {
    const { files, leftOut, content } = fromMemory({
      '.skillignore': '*',
      '.archive/a.sh': '',
      'out/handoff.json': '',
      'node_modules/a/index.js': '',
      '.git/config': '',
      '.env': '',
    });
    const paths = ['.archive/a.sh', '.skillignore', 'SKILL.md', 'out/handoff.json'];
    expect(files.map(({ path }) => path)).toEqual(paths);
    expect(leftOut).toMatchObject([
      { path: '.env', code: 'secret_file' },
      { path: '.git', code: 'git_folder' },
      { path: 'node_modules', code: 'dependency_folder' },
    ]);
    expect(content.files.filter(({ refusal }) => refusal)).toHaveLength(3);
  });

  it('hashes paths and contents, and neither times nor places', () => {
    const root = scratch({ ...SKILL, a: '1' });
    utimesSync(join(root, 'a'), 0, 0);
    expect(fromDisk(root).contentSha256).toBe(
      fromMemory({ a: '1', '.git/HEAD': '' }).contentSha256,
    );
    const trees: FileTree[] = [{}, { a: '1' }, { a: '2' }, { b: '1' }, { 'venv/a': '1' }];
    expect(new Set(trees.map((files) => fromMemory(files).contentSha256)).size).toBe(trees.length);
  });

  it("follows links around a home's skills, and none out of them", () => {
    const home = scratch({
      'config.yaml': '',
      'memories/USER.md': 'private',
      'skills/.git/config': 'private',
      'skills/shared/util.sh': '',
      'skills/sow/SKILL.md': '',
    });
    const links = {
      broken: 'nowhere',
      git: '../.git/config',
      loop: '..',
      memories: '../../memories',
      settings: '../../config.yaml',
      shared: '../shared',
    };
    for (const [name, target] of Object.entries(links)) {
      symlinkSync(target, join(home, 'skills/sow', name));
    }
    const { files, leftOut, diagnostics } = fromDisk(home);
    expect(files.map(({ path }) => path)).toEqual(['SKILL.md', 'shared/util.sh']);
    expect(leftOut.map(({ path, code }) => `${path} ${code}`)).toEqual([
      'broken link_broken',
      'git link_leaves_tree',
      'loop link_loop',
      'memories link_leaves_tree',
      'settings link_leaves_tree',
    ]);
    expect(diagnostics).toHaveLength(leftOut.length);
  });

  it('says where it stopped in a skill of too many files', () => {
    const many = Array.from({ length: LIMITS.skillEntries }, (_, index) => [`data/${index}`, '']);
    expect(fromMemory(Object.fromEntries(many)).leftOut).toMatchObject([
      { path: 'data', code: 'skill_too_large' },
    ]);
  });

  it('notices a SKILL.md that changed since the scan', () => {
    const root = scratch(SKILL);
    const [skill] = scanSkills(root).skills;
    writeFileSync(join(root, 'SKILL.md'), 'Something else.');
    expect(loadSkillFiles(skill!).diagnostics).toMatchObject([{ code: 'changed_while_read' }]);
  });
});
