import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { output } from '../../src/process.ts';
import { pack, toolPath } from '../../src/release/workspace.ts';
import { writeTree } from '../../src/scratch.ts';

const compilerOptions = {
  module: 'NodeNext',
  target: 'ES2022',
  types: ['node'],
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  resolveJsonModule: true,
  // The library's declarations are checked too.
  skipLibCheck: false,
  outDir: 'out',
};

/** Makes `root` a TypeScript project that has installed a library's tarball with npm. */
export async function installInFreshProject(library: string, root: string) {
  writeTree(root, {
    'package.json': JSON.stringify({ private: true, type: 'module' }),
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  const packages = [await pack(library, root), '@types/node@20'];
  const flags = ['--prefer-offline', '--no-audit', '--no-fund', '--ignore-scripts'];
  await output('npm', ['install', ...flags, ...packages], { cwd: root });
}

export const compile = (root: string) => output(toolPath('tsc'), ['--project', root]);

/** A README's `ts` blocks, each headed by its file's name, and the `console` blocks that run them. */
export function examplesIn(folder: string) {
  const readme = readFileSync(join(folder, 'README.md'), 'utf8');
  const blocks = (language: string) =>
    [...readme.matchAll(new RegExp(`^\`{3}${language}\n(.*)\n([^]*?)^\`{3}$`, 'gm'))].map(
      ([, head, body]) => [head!, body!] as const,
    );
  return {
    files: Object.fromEntries(blocks('ts').map(([head, code]) => [head.replace('// ', ''), code])),
    sessions: blocks('console').map(([head, printed]) => ({
      args: head.replace('$ node ', '').split(' '),
      printed,
    })),
  };
}
