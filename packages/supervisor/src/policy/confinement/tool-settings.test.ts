import { join, relative } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { toolSettingsIn } from './tool-settings.ts';

function shownOf(files: Record<string, string>): string[] {
  const home = scratch(files);
  return toolSettingsIn(home, [join(home, 'code/app'), '/srv/app']).map((path) =>
    relative(home, path),
  );
}

test('a setting is shown unless it holds a login, and a manifest only above the workspace', () => {
  const files = {
    '.config/go/env': 'GOPROXY=https://mirror.test',
    '.config/pip/pip.conf': 'index-url = https://me:word@mirror.test',
    '.cargo/config.toml': '[registry]\ntoken = "word"',
    '.gemrc': ':rubygems_api_key: word',
    'package.json': '{"dependencies": {"jsonwebtoken": "9"}}',
    'code/.env': 'A=b',
    'code/other/package.json': '{}',
  };
  expect(shownOf(files)).toEqual(['.config/go/env', 'package.json']);
});

test("git's includes are followed, and its other paths are taken where they name the home", () => {
  const files = {
    '.gitconfig': '[includeIf "gitdir:~/code/"]\npath = git/work\n[include]\npath =\npath = /etc/a',
    'git/work': '[core]\nexcludesFile = ~/git/ignored\nhooksPath = .husky\neditor = ~/bin/edit',
  };
  expect(shownOf(files)).toEqual(['git/work', 'git/ignored']);
});
