import type { Options } from 'tsup';
import { oneChunk, pluginBuild } from '../../tsup.shared.ts';

/** The script and style sheet that `catalog` copies into each HTML page. */
const pageBuild: Options = {
  entry: ['src/render/html/browser/main.ts', 'src/render/html/browser/page.css'],
  outDir: 'dist/page',
  format: 'iife',
  platform: 'browser',
  target: 'es2023',
  outExtension: () => ({ js: '.js' }),
};

const commandsBuild: Options = {
  ...pluginBuild,
  entry: ['src/cli.ts', 'src/analyst.ts'],
  esbuildPlugins: [
    ...(pluginBuild.esbuildPlugins ?? []),
    oneChunk(['src/commands/inspect.ts', 'src/plugin.ts']),
  ],
  // The two builds run side by side, so this one must not clear away the other's output.
  clean: ['!page/**'],
};

export default [commandsBuild, pageBuild] satisfies Options[];
