import type { Options } from 'tsup';

/** Members marked as internal are left out of the published types. */
export const libraryBuild: Options = {
  entry: ['src/index.ts'],
  format: 'esm',
  target: 'node20',
  platform: 'node',
  clean: true,
  dts: { compilerOptions: { stripInternal: true } },
};
