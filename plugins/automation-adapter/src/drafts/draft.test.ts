import type { CommandContext } from '@ouroboros-hermes/core';
import { inspectAutomations, memorySource } from '@ouroboros-hermes/hermes-parse';
import fc from 'fast-check';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { plugin } from '../plugin.ts';
import { itemsOf } from '../map/risk-map.ts';
import type { Survey } from '../survey.ts';
import { draftOf } from './draft.ts';
import { stemsOf } from '../map/stems.ts';

const text = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc
    .array(
      fc.constantFrom('```', '\n', '# ', 'no', ': ', '1e3', ' ', '\t', '../', '\u2028', '"', '\\'),
    )
    .map((parts) => parts.join('')),
);
const anything = fc.oneof(text, fc.array(text, { maxLength: 3 }), fc.jsonValue({ maxDepth: 2 }));
const FIELDS = `id name skills script deliver origin workdir profile repeat no_agent model
  enabled_toolsets context_from next_run_at enabled failure_history`.split(/\s+/);
const schedules = fc.oneof(
  anything,
  fc.record({
    kind: fc.constantFrom('cron', 'interval', 'once'),
    expr: fc.oneof(fc.constant('0 9 * * 1'), anything),
    minutes: anything,
    run_at: anything,
  }),
);
const jobs = fc
  .tuple(
    fc.dictionary(text, anything, { maxKeys: 3 }),
    fc.record(
      {
        prompt: text,
        schedule: schedules,
        ...Object.fromEntries(FIELDS.map((key) => [key, anything])),
      },
      { requiredKeys: ['prompt'] },
    ),
  )
  // Integers past 2^53 become digit strings, as the reader's own tests show.
  .map(([unknown, known]) =>
    JSON.stringify({ ...unknown, ...known }, (_, value) =>
      Math.abs(typeof value === 'number' ? value : 0) > 2 ** 52 ? 1 : value,
    ),
  );

test('any job can be rebuilt from its draft, and from its Seed', () => {
  fc.assert(
    fc.property(jobs, (json) => {
      const source = memorySource({ 'home/cron/jobs.json': `{"jobs": [${json}]}` });
      const inventory = inspectAutomations('/home', { source, env: {} });
      const [item] = itemsOf({
        ...inventory,
        hide: (same) => same,
        hideAll: (same) => same,
      } as Survey);
      const { markdown, seed } = draftOf(item!, 'a.seed.yaml', {
        plugin,
        now: new Date(0),
      } as CommandContext);

      const blocks = unified().use(remarkParse).parse(markdown).children;
      const fences = blocks.flatMap((block) =>
        block.type === 'code' && block.lang === 'json' ? block.value : [],
      );
      expect(fences.map((fence) => JSON.stringify(JSON.parse(fence)))).toEqual([json]);
      expect(JSON.stringify(parse(seed, { version: '1.1' }).hermes.record)).toBe(json);
      expect(blocks.filter(({ type }) => type === 'heading')).toHaveLength(6);
    }),
    { numRuns: 100 },
  );
});

test('no id steers a file name, and no two automations share one', () => {
  const id = fc.oneof(text, fc.constantFrom('a', 'A', 'default-a', 'default-a-2', '..', 'con'));
  fc.assert(
    fc.property(
      fc.array(fc.record({ id, profile: fc.constantFrom('default', 'orchard') })),
      (automations) => {
        const stems = stemsOf(automations, (same) => same);
        expect(new Set(stems.map((stem) => stem.toLowerCase())).size).toBe(automations.length);
        for (const stem of stems) expect(stem).toMatch(/^(?!con$)[a-z\d][\w-]{0,120}$/i);
      },
    ),
  );
});
