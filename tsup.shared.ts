import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import type { Options } from 'tsup';
import { bundleLicences } from './packages/testkit/src/build/bundle-licences.ts';

export { oneChunk } from './packages/testkit/src/build/one-chunk.ts';

/** The build for Node cannot be trimmed, and prints every token if `LOG_TOKENS` is set. */
const YAML_MODULES = join(
  dirname(
    createRequire(resolve('../../packages/hermes-parse/package.json')).resolve('yaml/package.json'),
  ),
  'browser/index.js',
);

const common = { format: 'esm', target: 'node20', platform: 'node', clean: true } satisfies Options;

/** Members marked as internal are left out of the published types. */
export const libraryBuild: Options = {
  ...common,
  entry: ['src/index.ts'],
  dts: { compilerOptions: { stripInternal: true } },
};

/** The host copies a plugin's folder and builds nothing, so every dependency is bundled. */
export const pluginBuild: Options = {
  ...common,
  entry: ['src/cli.ts'],
  noExternal: [/.*/],
  // Commands load on demand, so each pays only for the parsers that it uses.
  splitting: true,
  esbuildPlugins: [bundleLicences()],
  // Bundled CommonJS dependencies still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
  },
  esbuildOptions(options) {
    options.conditions = ['@ouroboros-hermes/source'];
    options.alias = { yaml: YAML_MODULES };
  },
};
