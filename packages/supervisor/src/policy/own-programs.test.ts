import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { notTheAgents, protectInterpreters } from './own-programs.ts';
import type { Places } from './places.ts';

function homeWith(workspace: string) {
  const userHome = scratch({ '.nvm/node': '', '.hermes/config.yaml': '', 'project/.bin/node': '' });
  const at = (name: string) => join(userHome, name);
  const places = { userHome, workspace: [at(workspace)], root: at('.hermes'), programs: [] };
  return { at, places: places as unknown as Places };
}

test.each([
  ['.', false, true],
  ['.', true, false],
  ['project', false, false],
  ['.nvm', false, false],
])('in %s, writing: %s, the user’s hidden folders are set apart: %s', (folder, writes, isApart) => {
  const { at, places } = homeWith(folder);
  expect(notTheAgents(places, writes).includes(at('.nvm'))).toBe(isApart);
  expect(notTheAgents(places, writes)).toContain(at('.hermes'));
});

test('Hermes’s Python is protected, unless the workspace lies in its folder', () => {
  const { at, places } = homeWith('project');
  protectInterpreters([at('project/.bin'), at('.')], places);
  expect(places.programs).toEqual([at('project/.bin')]);
});
