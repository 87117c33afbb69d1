import type { Options } from 'tsup';
import { pluginBuild } from '../../tsup.shared.ts';

/** The script and style sheet that `catalog` copies into each HTML page. */
const pageBuild: Options = {
  entry: ['src/render/html/browser/main.ts', 'src/render/html/browser/page.css'],
  outDir: 'dist/page',
  format: 'iife',
  platform: 'browser',
  target: 'es2023',
  outExtension: () => ({ js: '.js' }),
};

// The two builds run side by side, so the first must not clear away the second's output.
export default [{ ...pluginBuild, entry: ['src/cli.ts', 'src/analyst.ts'], clean: ['!page/**'] }, pageBuild] satisfies Options[];
