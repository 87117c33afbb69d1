import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type { RolldownOptions } from 'rolldown';
import { bundleLicences } from './packages/testkit/src/build/bundle-licences.ts';

/** The build for Node cannot be trimmed, and prints every token if `LOG_TOKENS` is set. */
const YAML_MODULES = join(
  dirname(createRequire(resolve('../../packages/core/package.json')).resolve('yaml/package.json')),
  'browser/index.js',
);

/**
 * The host copies a plugin's folder and builds nothing, so every dependency is bundled. Commands
 * load on demand, and Rolldown splits by what each one uses, not by the index that exports it.
 */
export const pluginBuild = {
  input: 'src/cli.ts',
  platform: 'node',
  transform: { target: 'node20' },
  resolve: {
    conditionNames: ['@ouroboros-hermes/source', 'node', 'import', 'default'],
    alias: { yaml: YAML_MODULES },
  },
  plugins: [
    bundleLicences(),
    { name: 'binary', writeBundle: () => chmodSync('dist/cli.js', 0o755) },
  ],
  output: { dir: 'dist', cleanDir: true, comments: false },
} satisfies RolldownOptions;
