import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { call, say, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { EVERYDAY, Rig } from '../support/rig.ts';
import { BACKEND, leadToBackend } from './backend.ts';

const rig = await Rig.create(EVERYDAY);
leadToBackend(rig);
const { model, user } = rig;

test('strict shows commands the toolchains of the home, and nothing else of it', async () => {
  writeTree(user.home, {
    'notes.txt': 'diary words',
    '.bashrc': '# profile words',
    'code/other/.env': 'neighbour words',
    'code/other/lib/tool.sh': 'echo tool works',
    'code/app/own.txt': 'own words',
    'code/app/bin/.keep': '',
    'dotfiles/gitconfig': '[include]\npath = .gitconfig.local\n[core]\nexcludesFile = ~/ignored\n',
    '.gitconfig.local': '[user]\nname = Gardener\n',
    ignored: 'own.txt\n',
    '.profile': '# profile words',
    '.yarnrc': 'yarn setting\n',
    '.cargo/config.toml': 'cargo setting\n',
    '.config/pip/pip.conf': 'index-url = https://me:mirror@pip.test/ # mirror words',
    'dotfiles/private': 'dotfile words',
    '.cargo/credentials.toml': 'registry words',
    '.npmrc': 'fund=false\n//registry.test/:_authToken=login words\n',
  });
  symlinkSync('dotfiles/gitconfig', join(user.home, '.gitconfig'));
  const bin = join(user.home, 'code/other/bin');
  rig.executable(join(bin, 'tool'), '#!/bin/sh\n. "$(dirname "$0")/../lib/tool.sh"');
  const cwd = join(user.home, 'code/app');
  rig.executable(
    join(cwd, 'look'),
    `#!/bin/sh
    cat own.txt ~/notes.txt ~/.bashrc ../other/.env ~/dotfiles/private ~/.config/pip/pip.conf
    cat ~/.cargo/credentials.toml ~/.npmrc; ls ~ ..
    tool; git config user.name; npm config get fund; cat ~/.yarnrc ~/.cargo/config.toml
    git init -q "$TMPDIR/r"; git -C "$TMPDIR/r" check-ignore own.txt; echo made > bin/made.txt`,
  );
  const cue = model.on(
    'cue-strict',
    call('terminal', { command: './look' }),
    call('terminal', {
      command: 'tool > "$TMPDIR/a" 2>&1; mv "$TMPDIR"/{a,b}; sleep 603',
      background: true,
    }),
    call('terminal', { command: 'until cat "$TMPDIR/b" 2>/dev/null; do sleep 0.1; done' }),
    say('Looked.'),
  );
  await rig.cli(['preset', 'tight', '--sandbox', 'strict']);

  const { json } = await rig.cli(['run', cue, '--cwd', cwd, '--preset', 'tight'], {
    env: { PATH: `${bin}:${cwd}/bin:${user.env.PATH}` },
  });

  expect(json.sandbox).toMatchObject({ mode: 'strict', backend: BACKEND });
  const [seen, , inBackground] = model.toolResults(cue);
  expect(seen!.match(/\w+ words/g)).toEqual(['own words']);
  expect(seen).not.toMatch(/\\n(?:notes\.txt|private)\\n/);
  expect(seen).toMatch(/tool works\\nGardener\\nfalse\\nyarn setting\\ncargo setting\\nown\.txt/);
  expect(inBackground).toContain('tool works');
  expect(json.programs.ended).toEqual(['sleep 603']);
  expect(json.changed_files.map(({ path }) => path)).toEqual([join(cwd, 'bin/made.txt')]);
});
