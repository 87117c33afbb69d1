import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../files/memory-source.ts';
import { readSkillOutline } from './outline/index.ts';
import { scanSkills } from './scan-skills.ts';

const FRONTMATTER = '---\nname: sow\nprerequisites: {env_vars: [SEED_KEY]}\n---';
const CLEAN = `${FRONTMATTER}\nSow thinly.\n`;

function read(content: string | Uint8Array) {
  const source = memorySource({ 'bed/SKILL.md': content });
  return scanSkills('/bed', { source, platform: 'linux' }).skills[0]!;
}

describe('a SKILL.md', () => {
  it.each([
    ['a byte order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, []],
    ['CR', CLEAN.replaceAll('\n', '\r'), []],
    ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), ['not_utf8']],
    ['Latin-1', Buffer.from(`${CLEAN}café`, 'latin1'), ['not_utf8']],
    ['a blank first line', `\n${CLEAN}`, ['frontmatter_ignored']],
    ['no final line break', FRONTMATTER, ['frontmatter_ignored']],
    ['an unclosed quote', CLEAN.replace('name', 'title: "Sow\nname'), ['yaml_invalid']],
    ['an alias of itself', CLEAN.replace('name', 'a: &a [*a]\nname'), ['yaml_limit']],
  ])('with %s is read as meant', (_name, content, codes) => {
    const skill = read(content);
    expect(skill).toMatchObject({ name: 'sow', variables: [{ name: 'SEED_KEY' }] });
    expect(skill.diagnostics.map(({ code }) => code)).toEqual(codes);
    expect(skill.hermesView.misread).toBe(codes.length > 0);
  });

  it('is recovered from faults inside nested fields', () => {
    const fields = [
      'description: First: sow,',
      '  then: reap.',
      'required_environment_variables:',
      '\t- name: SEED_KEY',
      '\t  prompt: Where: the shed',
    ];
    expect(read(`---\n${fields.join('\n')}\n---\n`)).toMatchObject({
      description: 'First: sow, then: reap.',
      variables: [{ name: 'SEED_KEY', line: 5, prompt: 'Where: the shed' }],
    });
  });

  it('without frontmatter is named after its folder', () => {
    expect(read('# Beds\n\nSow thinly.\n')).toMatchObject({
      name: 'bed',
      description: 'Sow thinly.',
      bodyLine: 1,
      diagnostics: [{ code: 'frontmatter_missing' }],
    });
  });

  it.each([
    ['platforms: any', 'platforms_unknown'],
    ['required_environment_variables: SEED_KEY', 'variable_ignored'],
    ['metadata: {hermes: {blueprint: {deliver: slack}}}', 'blueprint_invalid'],
    ['metadata: {created: 2026-03-01}', 'load_fails'],
  ])('with %s is %s', (field, code) => {
    expect(read(`---\n${field}\n---\n`).diagnostics).toMatchObject([{ code, line: 2 }]);
  });

  it.each([
    ['Say `Goodbye!` and then `exit`.', true],
    ['A stray ` mark, then !`date`.', false],
    ['Shown as `` !`date` `` here.', false],
  ])('with %s has inline shell whose being an accident is %s', (body, accidental) => {
    expect(read(body).inlineShell).toMatchObject([{ accidental }]);
  });

  it('is always read, whatever is in it', () => {
    const unit = fc.constantFrom(
      ...[
        ['---\n', '\n', '  ', '- ', ': ', '[', '"', '*', '1', '#', '`', '!', 'a', '1. ', '## '],
        ['name: ', 'description: ', 'metadata: ', 'hermes: ', 'setup: ', 'Steps', '```', '|'],
      ].flat(),
    );
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
        const skill = read(`---\n${text}`);
        expect(
          `---\n${text}`
            .split('\n')
            .slice(skill.bodyLine - 1)
            .join('\n'),
        ).toContain(skill.body);
        expect(readSkillOutline(skill).title.text).not.toBe('');
      }),
      { numRuns: 500 },
    );
  });
});
