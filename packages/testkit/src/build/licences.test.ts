import { join } from 'node:path';
import { expect, it } from 'vitest';
import { publishedPackages } from '../release/workspace.ts';
import { readTree, scratch } from '../scratch.ts';
import { licenceNotice } from './licence-notice.ts';

// esbuild heads each module in a bundle with its path.
const MODULE_COMMENT = /^\s*\/\/ \S*node_modules\/((?:@[^/]+\/)?[^/]+)\//gm;

const installed = (license: string, files: Record<string, string>) =>
  scratch({
    'package.json': JSON.stringify({ name: 'rake', version: '1.0.0', license }),
    ...files,
  });

it.each(publishedPackages().filter(({ isPlugin }) => isPlugin))(
  '$name carries the licence of every package in its bundles',
  ({ folder }) => {
    const files = Object.entries(readTree(join(folder, 'dist')));
    const textOf = (name: RegExp) =>
      files.flatMap(([path, text]) => (name.test(path) ? text : [])).join('\n');
    const bundled = new Set([...textOf(/\.c?js$/).matchAll(MODULE_COMMENT)].map(([, n]) => n));
    const notices = textOf(/\.LICENSE\.txt$/);
    expect(bundled).toContain('zod');
    expect([...bundled].filter((name) => !notices.includes(`===== ${name} `))).toEqual([]);
  },
);

it("quotes a package's licence and notice files", () => {
  expect(
    licenceNotice(installed('Apache-2.0', { 'LICENSE.md': 'Terms\n', NOTICE: 'Credit' })),
  ).toBe('===== rake 1.0.0 (Apache-2.0) =====\n\nTerms\n\nCredit\n');
});

it('takes the holders of an MIT package with no licence file from its code', () => {
  const folder = installed('MIT', {
    'lib/rake.mjs': '/**\n * Copyright (c) 2020 Rake authors\n */',
  });
  expect(licenceNotice(folder)).toContain('Rake authors\n\nPermission is hereby granted');
});

it.each(['MIT', 'ISC'])('refuses a package that says %s and has no text to quote', (license) => {
  expect(() => licenceNotice(installed(license, {}))).toThrow('rake 1.0.0 ships no licence text');
});
