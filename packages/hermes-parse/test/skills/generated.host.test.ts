import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { HERMES_PIN, scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { resolveSkill, scanSkills } from '../../src/index.ts';
import { contestedHome, generatedHome } from './generated-homes.ts';

const PROBE = fileURLToPath(new URL('loaded_skills.py', import.meta.url));
const HOMES = 30;
const references = ['sow', 'reap', 'mow', 'hermes-agent', 'beds/sow', 'lawn/reap'];

function ourAccount(home: string) {
  const scan = scanSkills(home, { env: { HERMES_HOME: home }, hermesVersion: HERMES_PIN });
  const lookUp = (workdir: string) =>
    references.map((reference) => {
      const result = resolveSkill(scan, reference, 'default', workdir);
      if (result.status !== 'found') return result.status;
      return result.skill.hermesView.loads ? result.skill.folder : 'refused';
    });
  return {
    listed: scan.skills
      .filter(({ origin }) => origin !== 'project')
      .flatMap(({ hermesView }) => hermesView.listing?.name ?? [])
      .sort(),
    at_home: lookUp(home),
    in_project: lookUp(join(home, 'plot')),
  };
}

it('lists and loads the skills that Hermes does, in generated homes', async () => {
  const user = new ScratchUser(scratch());
  const trees = [...fc.sample(generatedHome, HOMES), ...fc.sample(contestedHome, HOMES)];
  const homes = trees.map((tree, index) => {
    const home = join(user.home, `home-${index}`);
    writeTree(home, tree);
    return home;
  });
  const input = JSON.stringify({ homes, references });
  const theirs = await user.python<unknown[]>('hermes', PROBE, [], { input });
  for (const [index, home] of homes.entries())
    expect.soft(ourAccount(home), JSON.stringify(trees[index])).toEqual(theirs[index]);
});
