import { join } from 'node:path';
import { scratch, ScratchUser, writeTree } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { renderSeed } from '../src/index.ts';
import { awkwardText } from './awkward-text.ts';
import { author } from './sample-plugin.ts';

it('Ouroboros reads any text in a Seed as we wrote it', async () => {
  const user = new ScratchUser(scratch());
  // Pydantic refuses a lone surrogate in a field with a minimum length.
  const texts = fc
    .sample(awkwardText, 2000)
    .filter((text) => /\S/.test(text) && !/\p{Cs}/u.test(text));
  const yaml = renderSeed(
    {
      goal: 'off',
      task_type: 'artifact',
      constraints: texts,
      acceptance_criteria: [{ description: 'Done', verify_command: 'true' }],
      ontology_schema: { name: 'Bed', description: 'A bed.' },
      metadata: { seed_id: 'seed_bed', created_at: '2026-01-01T00:00:00.000Z' },
    },
    author,
  );
  writeTree(user.project, { 'seed.yaml': yaml });
  expect(
    await user.python('ouroboros', join(import.meta.dirname, 'read_seeds.py'), ['seed.yaml']),
  ).toEqual([['off', ...texts]]);
});
