import { fixturePath } from '@ouroboros-hermes/testkit';
import { expect, it } from 'vitest';
import { author } from '../../test/sample-plugin.ts';
import {
  accountSchema,
  auditEventSchema,
  EXIT,
  handoffSchema,
  manifestSchema,
  readHandoff,
  renderSeed,
  type Seed,
  seedSchema,
} from '../index.ts';
import { handoffSubjectSchema } from './handoff-subject.ts';
import { renderJsonSchema } from './json-schema.ts';
import { opinionsSchema } from './opinions.ts';

const SCHEMAS = {
  account: accountSchema,
  'audit-event': auditEventSchema,
  handoff: handoffSchema,
  'handoff-subject': handoffSubjectSchema,
  manifest: manifestSchema,
  opinions: opinionsSchema,
  seed: seedSchema,
};

it.each(Object.entries(SCHEMAS))('the published %s schema is current', async (name, schema) => {
  await expect(renderJsonSchema(schema)).toMatchFileSnapshot(`../../schemas/${name}.json`);
});

it.each(['skill', 'plugin', 'jobs', 'session'])(
  'the subject of a released %s handoff is typed whole',
  (name) => {
    const { kind, subject } = readHandoff(fixturePath('release-0.1.0', 'project', name));
    expect(handoffSubjectSchema.parse({ kind, subject })).toEqual({ kind, subject });
  },
);

it('exit codes are fixed', () => {
  expect(EXIT).toEqual({
    done: 0,
    failed: 1,
    usage: 2,
    blocked: 3,
    failOnMatched: 4,
    stillRunning: 75,
    timedOut: 124,
    cancelled: 130,
  });
});

const seed: Seed = {
  goal: 'Water the beds.\nStart north.',
  task_type: 'artifact',
  constraints: [],
  acceptance_criteria: [
    { description: 'Soil is damp.', verify_exemption_reason: 'Needs a person.' },
  ],
  ontology_schema: { name: 'Bed', description: 'A bed.' },
  metadata: { seed_id: 'seed_bed', created_at: '2026-01-01T00:00:00.000Z' },
};

it('a Seed carries the approvals warning', () => {
  expect(renderSeed(seed, author)).toMatch(
    /^# Warning: `ooo run --runtime hermes` turns Hermes's approvals off.*\ngoal: \|-\n {2}Water/m,
  );
});

it('a Seed that the host would refuse for its size is not written', () => {
  expect(() => renderSeed({ ...seed, goal: 'x'.repeat(1_000_000) }, author)).toThrow(
    expect.objectContaining({ code: 'seed_too_large' }),
  );
});
