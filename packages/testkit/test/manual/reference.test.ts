import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { EXIT } from '../../../core/src/index.ts';
import { SCOPES } from '../../../hermes-parse/src/index.ts';
import { launchExitCode } from '../../../supervisor/src/session/ending.ts';
import { END_REASONS, type EndReason } from '../../../supervisor/src/terms/stop.ts';
import { DENIAL_REASONS } from '../../../supervisor/src/terms/verdict.ts';
import { publishedPackages } from '../../src/release/workspace.ts';
import { REPOSITORY_ROOT } from '../../src/repository.ts';
import { readTree } from '../../src/scratch.ts';
import { readPage } from './page.ts';

// `npm test -- --update` writes these tables again, and leaves the prose around them alone.

const codes = (words: readonly string[]) => words.map((word) => `\`${word}\``).join(', ');
const tableUnder = (heading: string) => new RegExp(`(?<=^## ${heading}\\n[^|]*)(?:\\|.*\\n)+`, 'm');

function rowsOf(page: string, heading: string): string[][] {
  const [table] = tableUnder(heading).exec(readPage(`docs/reference/${page}`))!;
  return table
    .trim()
    .split('\n')
    .slice(2)
    .map((row) => row.slice(2, -2).split(' | '));
}

const fileOf = (page: string) => join(REPOSITORY_ROOT, 'docs', 'reference', page);

function withTables(page: string, tables: Record<string, string[][]>): string {
  let text = readPage(`docs/reference/${page}`);
  for (const [heading, [header, ...rows]] of Object.entries(tables)) {
    const lines = [header!, header!.map(() => '-'), ...rows].map(
      (row) => `| ${row.join(' | ')} |\n`,
    );
    expect(text).toMatch(tableUnder(heading));
    text = text.replace(tableUnder(heading), () => lines.join(''));
  }
  return text;
}

function productSource(): string {
  const packages = publishedPackages(REPOSITORY_ROOT).map(({ folder }) => folder);
  return [...packages, join(REPOSITORY_ROOT, 'packages', 'supervisor')]
    .flatMap((folder) => Object.entries(readTree(join(folder, 'src'))))
    .flatMap(([path, text]) => (path.endsWith('.test.ts') ? [] : String(text)))
    .join('\n');
}

test('the table of scopes is what the code has', () => {
  const page = withTables('scopes.md', {
    'The scopes': [
      ['Scope', 'Lets the agent', 'Confirm', 'Hosts', 'Variables'],
      ...Object.entries(SCOPES).map(([scope, { description, confirmed, hosts, credentials }]) => [
        codes([scope]),
        description,
        confirmed ? 'yes' : '',
        hosts?.join(', ') ?? '',
        codes(credentials ?? []),
      ]),
    ],
  });
  return expect(page).toMatchFileSnapshot(fileOf('scopes.md'));
});

test('the table of schemas is what the packages publish', () => {
  const files = publishedPackages(REPOSITORY_ROOT).flatMap(({ folder }) =>
    readdirSync(folder).includes('schemas')
      ? readdirSync(join(folder, 'schemas')).map((name) => join(folder, 'schemas', name))
      : [],
  );
  const page = withTables('formats.md', {
    Schemas: [
      ['JSON Schema', 'Keys'],
      ...files.toSorted().map((file) => {
        const { properties } = JSON.parse(readFileSync(file, 'utf8'));
        return [
          `[${basename(file, '.json')}](../../${relative(REPOSITORY_ROOT, file)})`,
          properties ? codes(Object.keys(properties)) : 'One shape for each kind',
        ];
      }),
    ],
  });
  return expect(page).toMatchFileSnapshot(fileOf('formats.md'));
});

test('the tables of end reasons and denials are what the code has', () => {
  // The last column is written by hand, in the page.
  const meaning = (heading: string, reason: string): string => {
    const row = rowsOf('errors.md', heading).find(([name]) => name === codes([reason]));
    if (!row) throw new Error(`Add a row for ${reason} to "${heading}" in errors.md.`);
    return row.at(-1)!;
  };
  const page = withTables('errors.md', {
    'End reasons': [
      ['`reason`', '`status`', 'Exit', 'Meaning'],
      ...Object.entries(END_REASONS).map(([reason, status]) => [
        codes([reason]),
        status,
        String(launchExitCode(status, reason as EndReason)),
        meaning('End reasons', reason),
      ]),
    ],
    Denials: [
      ['`reason`', 'Meaning'],
      ...DENIAL_REASONS.map((reason) => [codes([reason]), meaning('Denials', reason)]),
    ],
  });
  return expect(page).toMatchFileSnapshot(fileOf('errors.md'));
});

test('the table of errors has every code that is thrown, with its exit code, and no other', () => {
  const source = productSource();
  const listed = new Map(
    rowsOf('errors.md', 'Errors').flatMap(([names, exit]) =>
      names!.split(', ').map((name) => [name.replaceAll('`', ''), Number(exit)] as const),
    ),
  );
  const thrown = [...source.matchAll(/new CommandError\(\s*'(\w+)'(.*?)\);$/gms)];
  expect(thrown.length).toBeGreaterThan(50);
  for (const [, code, rest] of thrown.filter((match) => !(match[1]! in END_REASONS))) {
    const exit = (/EXIT\.(\w+)/.exec(rest!)?.[1] ?? 'usage') as keyof typeof EXIT;
    expect(listed.get(code!), code).toBe(EXIT[exit]);
  }
  expect([...listed.keys()].filter((code) => !source.includes(`'${code}'`))).toEqual([]);
});
