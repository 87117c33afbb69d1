import { readTree, scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';

const FILES = {
  'skills/a/SKILL.md': 'Weed.',
  'skills/copy/SKILL.md': 'Weed.',
  'skills/long/SKILL.md': 'Hoe.',
  'skills/long/manual.md': 'Hoe the row.\n'.repeat(20_000),
  'empty/notes.txt': 'Mine.',
  'torn.json': '{"generator": "hermes-agent-runner", "opinions": [',
};

async function opinion(...args: string[]) {
  const user = new ScratchUser(scratch());
  writeTree(user.project, FILES);
  const { code, stdout } = await user.binary('agent-runner', ['opinion', ...args, '--json']);
  expect(readTree(user.project)).toEqual(FILES);
  return { code, ...JSON.parse(stdout) };
}

test('a dry run says what would be sent, and needs no Hermes', async () => {
  expect(await opinion('skills', '--out', 'o.json', '--dry-run')).toMatchObject({
    code: 0,
    skills: 3,
    to_ask: 2,
    sent_in_part: [{ id: 'long', unread: ['manual.md'] }],
  });
});

test.each([
  ['skills --out o.json', 3, 'scope_not_granted'],
  ['skills --out o.json --allow hermes:launch --hermes ./absent', 1, 'hermes_not_found'],
  ['skills --out o.json --max-cost 0', 2, 'usage'],
  ['absent --out o.json', 2, 'path_not_found'],
  ['empty --out o.json', 2, 'nothing_to_inspect'],
  ['skills --out skills/a/o.json', 2, 'output_protected'],
  ['skills --out empty/notes.txt', 2, 'output_not_ours'],
  ['skills --out torn.json', 2, 'map_unreadable'],
])('opinion %s exits %i with %s, and writes nothing', async (words, code, error) => {
  expect(await opinion(...words.split(' '))).toMatchObject({ code, error: { code: error } });
});
