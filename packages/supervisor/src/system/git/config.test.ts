import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseGitConfig } from './config.ts';

const anyOf = (...texts: string[]) => fc.constantFrom(...texts);
const value = fc.string({
  unit: anyOf(
    'a',
    'B',
    ' ',
    '"a #b"',
    '""',
    '\\\n',
    '\\\r\n',
    '\\n',
    '\\"',
    '\\\\',
    ';',
    '[x]',
    '=',
    '\0',
    '\u2028',
  ),
  maxLength: 6,
});
const line = fc.oneof(
  anyOf(
    '[Core]',
    '[a.B]',
    '[a "B.c"]',
    '[a\t"x\\"]\\y"]',
    '[core "pager\0"]',
    '# k = v \\',
    '; [b]',
    'Flag\n',
  ),
  fc.tuple(anyOf('k=', '\tHooks-Path = '), value).map((parts) => parts.join('')),
);
const file = fc
  .array(fc.tuple(line, anyOf('\n', '\n', '\r\n', ' ')), { maxLength: 8 })
  .map((lines) => `[first]\n${lines.flat().join('')}`);

/** Some releases of git turn a tab within a value into a space. */
const withSpaces = (text: string) => text.replaceAll('\t', ' ');

test('a file that git accepts is read as git reads it', () => {
  fc.assert(
    fc.property(file, (input) => {
      const git = spawnSync('git', ['config', '--file', '-', '--list', '-z'], { input, cwd: '/' });
      expect(git.error).toBeUndefined();
      fc.pre(git.status === 0);
      const listed = git.stdout.toString().split('\0').slice(0, -1);
      const theirs = listed.map((entry) => (entry.includes('\n') ? entry : `${entry}\n`));
      const ours = parseGitConfig(input).map((each) => `${each.key}\n${each.value}`);
      expect(ours.map(withSpaces)).toEqual(theirs.map(withSpaces));
    }),
    { numRuns: 300 },
  );
});
