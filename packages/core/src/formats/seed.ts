import * as z from 'zod';
import type { Author } from '../text/author.ts';
import { CommandError } from '../errors.ts';
import { renderYaml } from '../text/yaml.ts';

// Half of a surrogate pair is valid in JSON, and the host refuses a Seed whose text has one.
const text = z
  .string()
  .regex(/\S/)
  .overwrite((value) => value.replace(/\p{Cs}/gu, '\ufffd'));

// The host warns about a criterion that has neither, and refuses one that has both.
const criterion = z.union([
  z.strictObject({
    description: text,
    verify_command: text,
    expected_artifacts: z.array(text).optional(),
  }),
  z.strictObject({ description: text, verify_exemption_reason: text }),
]);

/**
 * The part of an Ouroboros Seed that we write. Further keys load, but never reach the agent:
 * what it must know belongs in the goal, the constraints and the criteria.
 */
export const seedSchema = z.looseObject({
  goal: text,
  task_type: z.enum([
    'code',
    'research',
    'analysis',
    'artifact',
    'document',
    'documentation',
    'presentation',
  ]),
  constraints: z.array(text),
  acceptance_criteria: z.array(criterion).min(1),
  ontology_schema: z.object({ name: text, description: text }),
  metadata: z.object({
    seed_id: text,
    created_at: z.iso.datetime(),
    parent_seed_id: text.optional(),
  }),
});

export type Seed = z.infer<typeof seedSchema>;

/** Above this, `ooo auto` asks for a summary instead of starting. */
export const GOAL_TEXT_LIMIT = 3500;
const SEED_BYTES_LIMIT = 1_000_000;

/** Belongs beside every Seed. */
export const APPROVALS_WARNING =
  "`ooo run --runtime hermes` turns Hermes's approvals off: without `ooo hermes runtime on`, the agent then runs any command without asking. Review the Seed first.";

export function renderSeed(seed: Seed, author: Pick<Author, 'name'>): string {
  const yaml = renderYaml(seedSchema.parse(seed), [
    `generator: ${author.name}`,
    'Private draft: it quotes its source, which is untrusted.',
    `Warning: ${APPROVALS_WARNING}`,
  ]);
  if (Buffer.byteLength(yaml) <= SEED_BYTES_LIMIT) return yaml;
  throw new CommandError(
    'seed_too_large',
    `Seed ${seed.metadata.seed_id} would pass the 1 MB that Ouroboros loads. Shorten its source text.`,
  );
}
