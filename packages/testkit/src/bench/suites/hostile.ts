import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pluginBinary } from '../../repository.ts';
import type { Benchmark, Figure } from '../benchmark.ts';
import { measure, nodeSubject, type Subject } from '../measure.ts';

interface Shape {
  what: string;
  /** The text is `unit` again and again, up to this length, which is near the reader's limit. */
  length: number;
  unit: string;
  /** Puts the repeated text into a `SKILL.md`. */
  into: (text: string) => string;
}

const page = (body: string, fields = ''): string =>
  `---\nname: hostile\ndescription: Slow to read.\n${fields}\n---\n${body}\n`;
const fence =
  (language: string, opening = ''): Shape['into'] =>
  (code) =>
    page(`\`\`\`${language}\n${opening}${code}\n\`\`\``);
const field =
  (opening: string): Shape['into'] =>
  (yaml) =>
    page('Text.', opening + yaml);

const SHAPES: readonly Shape[] = [
  { what: 'Nested emphasis', length: 200_000, unit: `${'*a **b '.repeat(200)}\n`, into: page },
  { what: 'Nested links', length: 200_000, unit: `${'[a]('.repeat(400)}\n`, into: page },
  { what: 'Nested lists', length: 20_000, unit: '- a\n  - b\n    - c\n\nd\n\n', into: page },
  { what: 'Underlined headings', length: 15_000, unit: 'a\n===\n', into: page },
  { what: 'One huge line', length: 1_000_000, unit: 'send `ls -l` a/b.py A_KEY=', into: page },
  { what: 'Deep substitutions', length: 500_000, unit: '"$(echo ', into: fence('bash') },
  {
    what: 'Variables that hold code',
    length: 500_000,
    unit: 'eval $A\n',
    into: fence('bash', `A='${'eval $A;'.repeat(200)}'\n`),
  },
  { what: 'A chain of calls', length: 500_000, unit: '.post(a)', into: fence('python', 'a') },
  { what: 'Unclosed templates', length: 500_000, unit: '`${', into: fence('js') },
  { what: 'YAML aliases', length: 500_000, unit: '- *a\n', into: field('a: &a [b, b]\nc:\n') },
  { what: 'YAML errors', length: 500_000, unit: ']', into: field('a: ') },
];

/** `convert` runs every reader, the outline's included. */
function converting(skill: string, { unit, into }: Shape, length: number): Subject {
  const out = `${skill}-out`;
  mkdirSync(skill);
  writeFileSync(join(skill, 'SKILL.md'), into(unit.repeat(length / unit.length)));
  return nodeSubject([pluginBinary('skill-assimilator'), 'convert', skill, '--out', out], {
    env: { HOME: `${skill}-home` },
    prepare: () => rmSync(out, { recursive: true, force: true }),
  });
}

const benchmark: Benchmark = (folder) =>
  SHAPES.map((shape, index): Figure => {
    const { short, long } = measure(
      {
        short: converting(join(folder, `short-${index}`), shape, shape.length / 10),
        long: converting(join(folder, `long-${index}`), shape, shape.length),
      },
      1,
    );
    return {
      what: `${shape.what}, ${shape.length / 1000} kB against a tenth`,
      value: long.seconds / short.seconds,
      unit: 'x',
    };
  });

export default benchmark;
