import { mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { linkBinary, unlinkBinary } from './binary-link.ts';

const TARGET = '/installed/dist/cli.js';
const onPath = (PATH: string) => ({ env: { PATH } });

it('makes the link once, and says whether PATH leads to it', () => {
  const root = scratch();
  const path = join(root, 'new/bin/tool');
  expect(linkBinary(path, TARGET, onPath('/usr/bin:new/bin'))).toMatchObject({ on_path: false });
  symlinkSync(join(root, 'new'), join(root, 'alias'));
  expect(linkBinary(path, TARGET, onPath(`${root}/alias/bin/`))).toEqual({
    path,
    target: TARGET,
    on_path: true,
    problem: null,
  });
  expect(readlinkSync(path)).toBe(TARGET);
});

it("neither replaces nor removes another's file or link", () => {
  const root = scratch({ 'file/tool': 'mine', blocked: '' });
  mkdirSync(join(root, 'link'));
  symlinkSync('/elsewhere', join(root, 'link/tool'));
  const folders = ['file', 'link', 'blocked', 'ours'].map((name) => join(root, name));

  expect(folders.map((each) => linkBinary(join(each, 'tool'), TARGET, onPath(each)))).toMatchObject(
    [
      { on_path: false, problem: 'something else is there' },
      { on_path: false, problem: 'something else is there' },
      { on_path: false, problem: 'its folder is a file' },
      { on_path: true, problem: null },
    ],
  );

  expect(unlinkBinary('tool', TARGET, [...folders, ...folders])).toEqual([join(root, 'ours/tool')]);
  expect(readFileSync(join(root, 'file/tool'), 'utf8')).toBe('mine');
  expect(readlinkSync(join(root, 'link/tool'))).toBe('/elsewhere');
  expect(readdirSync(join(root, 'ours'))).toEqual([]);
});
