import { existsSync } from 'node:fs';
import { writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { Rig } from '../support/rig.ts';

const rig = await Rig.create(['filesystem:read', 'filesystem:write']);
const { user } = rig;
const [SKILLS, CRON] = ['hermes-skill-assimilator', 'hermes-automation-adapter'];
const job = {
  id: 'digest',
  name: 'Digest',
  prompt: 'Sum up the day.',
  schedule: { kind: 'cron', expr: '0 9 * * *' },
};
writeTree(user.project, {
  'notes/SKILL.md': '---\nname: notes\ndescription: Takes notes.\n---\nBe brief.\n',
  'jobs.json': JSON.stringify({ jobs: [job] }),
});

async function refusal(...words: string[]): Promise<string> {
  const { code, json } = await rig.ooo(words);
  return `${code} ${json.error?.code}`;
}

test("skills go to the assimilator, under its own trust and in the user's folder", async () => {
  expect(await refusal('skills', 'inspect', 'notes')).toBe('3 sibling_absent');
  await user.install('skill-assimilator');
  expect(await refusal('skills', 'inspect', 'notes')).toBe('3 sibling_untrusted');

  await user.trust(SKILLS, ['filesystem:read']);
  expect((await rig.ooo(['skills', 'inspect', 'notes'])).json.skills).toMatchObject([
    { name: 'notes' },
  ]);
  // The runner's own filesystem:write is of no use to it.
  expect(await refusal('skills', 'import', 'notes', '--out', 'converted')).toBe(
    '3 scope_not_granted',
  );

  await user.trust(SKILLS, ['filesystem:write']);
  await rig.ooo(['skills', 'import', 'notes', '--out', 'converted']);
  await rig.cli(['skills', 'catalog', 'notes', '--out', 'catalog.md']);
  expect(
    ['converted/handoff.json', 'catalog.md'].filter((path) => !existsSync(rig.inProject(path))),
  ).toEqual([]);

  await user.ooo(['plugin', 'disable', SKILLS]);
  expect(await refusal('skills', 'inspect', 'notes')).toBe('3 sibling_disabled');
});

test('cron goes to the adapter, beside which the runner is installed', async () => {
  await user.install('automation-adapter');
  await user.trust(CRON, ['filesystem:read', 'filesystem:write']);
  writeTree(rig.hermesHome, { 'cron/jobs.json': rig.read('jobs.json') });

  expect((await rig.ooo(['cron', 'inspect', 'jobs.json'])).json.jobs).toMatchObject([
    { id: 'digest' },
  ]);
  const imported = await rig.ooo(['cron', 'import', 'jobs.json']);
  await rig.cli(['cron', 'plan', 'digest', '--out', 'digest.seed.yaml']);

  expect(imported.json.audit.artifacts[0].path).toContain(
    rig.inProject('.ouroboros/plugin-artifacts', CRON),
  );
  expect(rig.read('digest.seed.yaml')).toContain('Sum up the day.');
  expect(await refusal('cron', 'schedule')).toBe('2 usage');
});
