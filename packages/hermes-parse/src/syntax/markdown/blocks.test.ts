import fc from 'fast-check';
import { expect, it } from 'vitest';
import { ourFences, remarkFences } from '../../../test/markdown/fences.ts';
import { readBlocks } from './blocks.ts';
import { findCodeSpans } from './code-spans.ts';

it('reads headings, paragraphs and fences with their lines', () => {
  expect(readBlocks('## Use\n\n1. Run\n   this:\n   ```sh title\n   ls\n   ```\n')).toEqual([
    { kind: 'heading', depth: 2, line: 1, text: 'Use' },
    { kind: 'paragraph', line: 3, text: 'Run\nthis:', inList: true },
    { kind: 'fence', line: 5, language: 'sh', text: 'ls' },
  ]);
});

it('sees a fence inside HTML, as an agent does', () => {
  expect(ourFences('<!--\n```sh\nls\n```\n-->')).toEqual([{ line: 2, language: 'sh', text: 'ls' }]);
});

it('sees the same fences as remark', () => {
  const prefix = fc.constantFrom('', '', ' ', '  ', '   ', '> ', '- ', '1. ', '> - ');
  const content = fc.constantFrom(
    '```',
    '```sh',
    '````',
    '~~~',
    '``` a`',
    'text',
    '# h',
    '---',
    '',
  );
  const line = fc.tuple(prefix, content).map((parts) => parts.join(''));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
      const markdown = `${lines.join('\n')}\n`;
      expect(ourFences(markdown)).toEqual(remarkFences(markdown));
    }),
    { numRuns: 1000 },
  );
});

it('pairs runs of backticks by their length', () => {
  expect(findCodeSpans('``a ` b`` and ``` then `c`').map((span) => span.code)).toEqual([
    'a ` b',
    'c',
  ]);
});
