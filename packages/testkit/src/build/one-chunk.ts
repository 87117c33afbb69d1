import { resolve } from 'node:path';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

const NAME = 'one-chunk';

/**
 * esbuild makes a chunk for each set of on-demand imports that share code, and Node takes a
 * millisecond for each. So every such import is made to need all of `file`, which keeps that together.
 */
export function oneChunk(file: string): Plugin {
  return {
    name: NAME,
    setup(build) {
      build.onResolve({ filter: /^\..*\.ts$/ }, ({ kind, path, resolveDir }) => {
        if (kind !== 'dynamic-import') return undefined;
        // A file's own path, with a suffix, keeps the chunk's name the same on every machine.
        return { path: resolve(resolveDir, path), suffix: `?${NAME}` };
      });
      build.onLoad({ filter: /\.ts$/ }, ({ path, suffix }) => {
        if (suffix !== `?${NAME}`) return undefined;
        const [shared, own] = [resolve(file), path].map((each) => JSON.stringify(each));
        return { contents: `import ${shared}; export * from ${own};` };
      });
    },
  };
}
