import { resolve } from 'node:path';
import type { Options } from 'tsup';

type Plugin = NonNullable<Options['esbuildPlugins']>[number];

const NAME = 'one-chunk';

/**
 * esbuild makes a chunk for each set of on-demand imports that share code, and Node takes a
 * millisecond for each. So every such import is made to need all of `files`, which keeps those together.
 * @param spared On-demand imports that are to stay light.
 */
export function oneChunk(files: string[], spared: string[] = []): Plugin {
  const imports = files.map((file) => `import ${JSON.stringify(resolve(file))};`).join('');
  return {
    name: NAME,
    setup(build) {
      build.onResolve({ filter: /^[.@]/ }, async ({ kind, path, resolveDir }) => {
        if (kind !== 'dynamic-import') return undefined;
        const found = await build.resolve(path, { kind: 'import-statement', resolveDir });
        if (spared.some((file) => resolve(file) === found.path)) return undefined;
        // A file's own path, with a suffix, keeps the chunk's name the same on every machine.
        return { path: found.path, suffix: `?${NAME}` };
      });
      build.onLoad({ filter: /\.ts$/ }, ({ path, suffix }) => {
        if (suffix !== `?${NAME}`) return undefined;
        return { contents: `${imports} export * from ${JSON.stringify(path)};` };
      });
    },
  };
}
