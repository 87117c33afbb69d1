import { describe, expect, it } from 'vitest';
import { readSkillOutline } from './read-outline.ts';

const outline = (...lines: string[]) =>
  readSkillOutline({ name: 'sow', description: 'Sows.', body: lines.join('\n'), bodyLine: 11 });
const texts = (items: { text: string }[]) => items.map(({ text }) => text);

describe('readSkillOutline', () => {
  it('reads each part of a skill, with its line in the file', () => {
    expect(
      outline(
        '# Sowing',
        'Plans **one bed** of seeds with [the almanac](https://almanac.example).',
        '## When to use',
        '- The user has an empty bed',
        '',
        "**Don't use for:**",
        '- Lawns',
        '## Procedure',
        '1. Measure the bed. Never guess its size.',
        '   ```bash',
        '   # in metres',
        '   bed measure \\',
        '     --all',
        '   ```',
        '2. Order seeds',
        '```',
        'seeds order',
        '```',
        '3. Sow',
        '## Pitfalls',
        '| Fault | Fix |',
        '|---|---|',
        '| Frost | Wait |',
        '## Verification',
        '- [ ] Every row has a label',
      ),
    ).toEqual({
      title: { text: 'Sowing', line: 11 },
      purpose: { text: 'Plans one bed of seeds with the almanac.', line: 12 },
      whenToUse: [{ text: 'The user has an empty bed', line: 14 }],
      stepsFrom: 'numbered_list',
      steps: [
        {
          text: 'Measure the bed. Never guess its size.',
          line: 19,
          command: { text: 'bed measure --all', line: 22 },
        },
        { text: 'Order seeds', line: 25, command: { text: 'seeds order', line: 27 } },
        { text: 'Sow', line: 29 },
      ],
      limits: [
        { text: 'Not for this skill: Lawns', line: 17 },
        { text: 'Never guess its size.', line: 19 },
        { text: 'Frost — Wait', line: 33 },
      ],
      verification: [{ text: 'Every row has a label', line: 35 }],
      links: [{ url: 'https://almanac.example', text: 'the almanac', line: 12 }],
      truncated: false,
    });
  });

  it.each([
    [
      'step_headings',
      ['## Setup', '### Step 1: Buy', '### Step 2: Pay', '## Step 1: Dig', '## Step 2 — Sow'],
    ],
    ['step_headings', ['## Workflow', '### 1. Dig', '### 2. Sow']],
    ['numbered_list', ['## 手順', '1. Dig', '2. Sow']],
    ['sections', ['## Prerequisites', '## Dig', '## Sow', '## Troubleshooting']],
    ['numbered_list', ['##\u00a0Steps', '1.\u00a0Dig', '2.\u00a0Sow']],
    ['sections', ['## Usage', '### Dig', '### Sow']],
    ['text', ['Dig', '', '- Sow', '```md', '## Step 1: Not a heading', '```']],
  ])('takes steps from %s in %j', (source, lines) => {
    const { steps, stepsFrom } = outline(...lines);
    expect([stepsFrom, texts(steps)]).toEqual([source, ['Dig', 'Sow']]);
  });

  it('keeps a prohibition from reading as advice, and a remark from reading as a limit', () => {
    const { limits } = outline('It never fails.', '', 'Never:', '- Water at noon');
    expect(texts(limits)).toEqual(['Never: Water at noon']);
  });

  it('falls back on the name and the description', () => {
    expect(outline('Adapted from an older gardening guide.')).toMatchObject({
      title: { text: 'sow' },
      purpose: { text: 'Sows.' },
    });
  });

  it.each(['>'.repeat(50_000), '- '.repeat(50_000), '*a '.repeat(100_000), '[a]('.repeat(50_000)])(
    'cuts hostile nesting short, and says so (%#)',
    (body) => {
      expect(outline(body).truncated).toBe(true);
    },
  );
});
