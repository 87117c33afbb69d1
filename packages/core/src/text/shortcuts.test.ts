import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { awkwardText } from '../../test/awkward-text.ts';
import { md } from './markdown.ts';
import { renderMarkdown } from './render-markdown.ts';
import { renderYaml } from './yaml.ts';
import { writePlainBlock } from './plain-markdown.ts';
import { writeWithRemark } from './render-markdown.ts';

const letters = fc.constantFrom('a', 'w', 'p', 'http', '1', ' ', 'é');
const marks = fc.constantFrom(...Array.from('!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~\n'));
const text = fc
  .array(fc.oneof(letters, letters, marks), { maxLength: 5 })
  .map((parts) => parts.join(''));
const inlines = fc.array(
  fc.oneof(
    text,
    text,
    text.map(md.code),
    text.map((label) => md.link('a_b/c.md', md.code(label))),
  ),
  { maxLength: 3 },
);
const blocks = fc.oneof(
  inlines.map((content) => md.paragraph(content)),
  inlines.map((content) => md.heading(2, content)),
  inlines.map((content) => md.list([content])),
  inlines.map((content) => md.checklist([content, 'a'])),
  inlines.map((content) =>
    md.table(
      ['a', 'b'],
      [
        [content, 'c'],
        ['d', content],
      ],
    ),
  ),
  text.map((code) => md.fence('sh', code)),
);

it('a report is, byte for byte, what remark writes', () => {
  const author = { name: 'a', version: '1.0.0', mask: (same: string) => same };
  let plain = 0;
  fc.assert(
    fc.property(blocks, blocks, (first, second) => {
      const report = [first, second, md.paragraph('End')];
      if (writePlainBlock(first)) plain++;
      expect(renderMarkdown(report, author)).toBe(
        `<!-- generator: a -->\n\n${writeWithRemark(...report)}\n`,
      );
    }),
    { numRuns: 1000 },
  );
  expect(plain).toBeGreaterThan(100);
});

it.each(['1.1', '1.2'] as const)('any JSON data reads back from YAML %s', (version) => {
  const lines = fc
    .array(fc.constantFrom('a', ' ', '\n', '#', '- ', '---'))
    .map((parts) => parts.join(''));
  const keys = fc.oneof(awkwardText, fc.constant('k'.repeat(2000)));
  const data = fc.dictionary(keys, fc.oneof(fc.jsonValue({ maxDepth: 3 }), fc.array(lines), lines));
  fc.assert(
    fc.property(data, (value) => {
      expect(JSON.stringify(parse(renderYaml(value), { version }))).toBe(JSON.stringify(value));
    }),
    { numRuns: 200 },
  );
});
