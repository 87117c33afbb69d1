import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY_ROOT } from '../../src/index.ts';

const read = (path: string) => readFileSync(join(REPOSITORY_ROOT, 'docs', path), 'utf8');
const page = read('contract.md');

function section(heading: string): string {
  return page.split(/^## /m).find((text) => text.startsWith(heading)) ?? '';
}

/** The body rows of a section's tables. */
function rowsOf(heading: string): string[] {
  const rows = section(heading).match(/^\| (?!-).*$(?!\n\| -)/gm) ?? [];
  expect(rows, heading).not.toEqual([]);
  return rows;
}

/** The page names a test as `"its name" in [label]`, and the label links to its file. */
function testsNamedIn(text: string): { name: string; file: string }[] {
  return [...text.matchAll(/"([^"]+)"\s+in\s+\[([\w-]+)\]/g)].map(([, name, label]) => ({
    name: name!,
    file: new RegExp(`^\\[${label}\\]: (.+)$`, 'm').exec(page)?.[1] ?? `no link for ${label}`,
  }));
}

test('every test that the page names exists, and is not skipped', () => {
  const missing = testsNamedIn(page).filter(({ name, file }) => {
    const declared = read(file).matchAll(/^\s*(?:test|it)\(\s*(['"])(.+?)\1,/gm);
    return ![...declared].some((match) => match[2] === name);
  });
  expect(missing).toEqual([]);
});

test('every criterion and example command names a test', () => {
  expect(rowsOf('Acceptance criteria').filter((row) => !testsNamedIn(row).length)).toEqual([]);
});

test('every proposed change names a test against the real host', () => {
  for (const row of rowsOf('Changes that we propose'))
    expect(testsNamedIn(row)[0]?.file, row).toMatch(/\.host\.test\.ts$/);
});
