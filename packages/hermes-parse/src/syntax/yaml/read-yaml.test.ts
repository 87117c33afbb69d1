import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../limits.ts';
import { yamlField, yamlValue, yamlValueAsWritten } from './node.ts';
import { readYaml } from './read-yaml.ts';

function root(text: string, firstLine?: number) {
  const result = readYaml(text, firstLine);
  if (!result.ok) throw new Error(result.cause);
  return result.root;
}

describe('readYaml', () => {
  it('gives YAML 1.1 values, and the text as written', () => {
    const node = root('[off, 1.10, 010, 12:30, y, 1e3, 09, 2026-03-01, 7, True, ~, .inf]');
    const unchanged = ['y', '1e3', '09', '2026-03-01', 7, true, null, '.inf'];
    expect(yamlValue(node)).toEqual([false, 1.1, 8, 750, ...unchanged]);
    expect(yamlValueAsWritten(node)).toEqual(['off', '1.10', '010', '12:30', ...unchanged]);
  });

  it('counts lines from where the text starts in its file', () => {
    const text = 'a: "one\ntwo"\nb:\n  c: 1\n  c: 2\n';
    expect(yamlField(root(text, 10), 'b', 'c')).toMatchObject({ value: 2, line: 14 });
    expect(readYaml(text, 10)).toMatchObject({ duplicateKeys: [{ key: 'c', line: 14 }] });
    expect(readYaml('a: 1\nb: c: d', 10)).toMatchObject({ code: 'yaml_invalid', line: 11 });
  });

  it.each([
    ['```yaml\na: 1\n```', 'Markdown fence'],
    ['a:\u00a01\nb: 2', 'no-break space'],
    ['a:\n\tb: 1', 'tab'],
  ])('names what is wrong with %j', (text, cause) => {
    expect(readYaml(text)).toMatchObject({ cause: expect.stringContaining(cause) });
  });

  it('keeps a key named __proto__ as data', () => {
    const value = yamlValue(root('__proto__: {polluted: 1}'));
    expect(JSON.stringify(value)).toBe('{"__proto__":{"polluted":1}}');
  });

  const bomb = Array.from({ length: 20 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
  it.each([
    ['an alias bomb', ['a0: &a0 x', ...bomb].join('\n')],
    ['an alias of itself', 'a: &a [*a]'],
    ['deep brackets', '['.repeat(100_000)],
    ['deep lists', `${'- '.repeat(50_000)}x`],
    ['a huge document', `a: ${'x'.repeat(LIMITS.yamlCharacters)}`],
  ])('refuses %s', (_name, text) => {
    expect(readYaml(text)).toMatchObject({ ok: false, code: 'yaml_limit' });
  });

  it('never throws', () => {
    const unit = fc.constantFrom(...'a 1:-?[]{},"\'#&*!|>%\\\t\n'.split(''), '<<', '---', '\n  ');
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
        const result = readYaml(text);
        expect(result.ok || result.line <= text.split('\n').length).toBe(true);
      }),
      { numRuns: 2000 },
    );
  });
});
