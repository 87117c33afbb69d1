import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Author } from '@ouroboros-hermes/core';
import { printable } from '@ouroboros-hermes/core/text/printable';
import type { CapabilityMap } from '../../map/schema.ts';
import { pageOf } from './page-of.ts';
import { DATA_ID } from './page-data.ts';

/** One file: the built script and style sheet, and the catalogue as inert JSON. No inspected text is markup. */
export function renderPage(map: CapabilityMap, cronJobs: number, author: Author): string {
  const script = builtAsset('main.js');
  const style = builtAsset('page.css');
  const data = JSON.stringify(pageOf(map, cronJobs), (_key, value: unknown) =>
    typeof value === 'string' ? printable(author.mask(value)) : value,
  ).replaceAll('<', '\\u003c');
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ];
  return `<!doctype html>
<!-- generator: ${author.name} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hermes catalogue</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This catalogue needs JavaScript. To read it without, write it as a .md file.</noscript>
<script type="application/json" id="${DATA_ID}">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}

/** The build puts these in `dist/page`, beside the bundle that this file becomes. */
function builtAsset(name: string): string {
  return readFileSync(new URL(`page/${name}`, import.meta.url), 'utf8');
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
