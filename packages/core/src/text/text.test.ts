import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { awkwardText } from '../../test/awkward-text.ts';
import { author } from '../../test/sample-plugin.ts';
import { md } from './markdown.ts';
import { renderJson } from './json.ts';
import { renderMarkdown } from './render-markdown.ts';
import { renderYaml } from './yaml.ts';
import { shellCommand } from './shell.ts';
import { shorten } from './words.ts';

const HIDDEN = /[^\P{Cc}\n\t]|[\u2028\u202e\ufeff\u{e0041}]/u;
const reader = unified().use(remarkParse).use(remarkGfm);
const structure = (node: any): unknown[] =>
  ['text', 'inlineCode'].includes(node.type)
    ? []
    : [[node.type, ...(node.children ?? []).flatMap(structure)]];

it('no text changes the structure of a Markdown report', () => {
  const report = (text: string) =>
    renderMarkdown(
      [
        md.heading(1, 'a ', text),
        md.paragraph(text, ' a'),
        md.paragraph('a ', md.code(text)),
        md.list([[text, ' a']]),
        md.table(['a', 'b'], [[text, md.code(text)]]),
        md.quote(md.fence('text', text)),
      ],
      author,
    );
  const expected = structure(reader.parse(report('a')));
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(structure(reader.parse(report(text)))).toEqual(expected);
      expect(report(text)).not.toMatch(HIDDEN);
    }),
    { numRuns: 400 },
  );
});

it('masks Markdown before escaping it', () => {
  expect(renderMarkdown([md.paragraph(md.strong('sk_live1'))], author)).toBe(
    '<!-- generator: garden-tools -->\n\n**\\[masked]**\n',
  );
});

it('JSON keeps hidden characters, as escapes', () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      const json = renderJson({ [text]: text }, author.mask);
      expect(json).not.toMatch(HIDDEN);
      expect(JSON.parse(json)).toEqual({ [text]: text });
    }),
  );
});

it.each(['1.1', '1.2'] as const)('YAML reads back the same as version %s', (version) => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(parse(renderYaml({ list: [text], [text]: text }), { version })).toEqual({
        list: [text],
        [text]: text,
      });
    }),
    { numRuns: 1000 },
  );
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

it('YAML gives an exponent the dot that PyYAML needs', () => {
  expect(renderYaml([1e21, -1e-7, 1.5e21, 10])).toBe('- 1.0e+21\n- -1.0e-7\n- 1.5e+21\n- 10\n');
});

it('a shell splits a command back into its words', () => {
  const words = ['plain', '', 'two words', "it's", '$(id)', '~', '*', 'a\nb', 'é'];
  expect(
    execFileSync('sh', ['-c', shellCommand('printf', '%s|', ...words)], { encoding: 'utf8' }),
  ).toBe(`${words.join('|')}|`);
});

it('shortens between characters', () => {
  expect([shorten('abc', 3), shorten('ab cd', 4), shorten('a🌱🌱', 3)]).toEqual([
    'abc',
    'ab…',
    'a…',
  ]);
});
