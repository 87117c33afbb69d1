import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { publishedPackages } from '../../src/release/workspace.ts';
import { REPOSITORY_ROOT } from '../../src/repository.ts';

const README = join(REPOSITORY_ROOT, 'README.md');
const DOCS = [
  join(REPOSITORY_ROOT, 'CONTRIBUTING.md'),
  ...readdirSync(join(REPOSITORY_ROOT, 'docs'), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(REPOSITORY_ROOT, 'docs', name)),
];
const PACKAGE_READMES = publishedPackages(REPOSITORY_ROOT).map(({ folder }) =>
  join(folder, 'README.md'),
);

function linksOf(page: string): { file: string; anchor: string | undefined }[] {
  const links = readFileSync(page, 'utf8').matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)]+))?\)/g);
  return [...links].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them from headings. */
function anchorsOf(page: string): string[] {
  return [...readFileSync(page, 'utf8').matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test('every link in the manual leads to a file and a heading', () => {
  const broken = [README, ...DOCS, ...PACKAGE_READMES].flatMap((page) =>
    linksOf(page)
      .filter(
        ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
      )
      .map((link) => ({ page, ...link })),
  );
  expect(broken).toEqual([]);
});

test('the README leads to every page', () => {
  const linked = linksOf(README).map(({ file }) => file);
  expect(DOCS.filter((page) => !linked.includes(page))).toEqual([]);
});

test.each(readdirSync(join(REPOSITORY_ROOT, 'docs', 'guides')))(
  'the guide %s has under 900 words, its output included',
  (name) => {
    const text = readFileSync(join(REPOSITORY_ROOT, 'docs', 'guides', name), 'utf8');
    expect(text.trim().split(/\s+/).length).toBeLessThan(900);
  },
);
