import { readFileSync, writeFileSync } from 'node:fs';
import type { RolldownOptions } from 'rolldown';
import { pluginBuild } from '../../rolldown.shared.ts';

const BROWSER = 'src/render/html/browser';
const STYLES = ['theme', 'layout', 'filters', 'matrix', 'evidence'];

function joinStyles(): void {
  const sheets = STYLES.map((name) => readFileSync(`${BROWSER}/styles/${name}.css`, 'utf8'));
  writeFileSync('dist/page/page.css', sheets.join('\n'));
}

export default [
  pluginBuild,
  // The script and style sheet that `catalog` copies into each HTML page.
  {
    input: `${BROWSER}/main.ts`,
    transform: { target: 'es2023' },
    plugins: [{ name: 'styles', writeBundle: joinStyles }],
    output: { dir: 'dist/page', format: 'iife', comments: false },
  },
] satisfies RolldownOptions[];
