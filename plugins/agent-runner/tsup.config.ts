import { cpSync, realpathSync, writeFileSync } from 'node:fs';
import type { Options } from 'tsup';
import { oneChunk, pluginBuild } from '../../tsup.shared.ts';

const SUPERVISOR = '../../packages/supervisor';
const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64'];

/** A native addon cannot be bundled, so its prebuilt files go beside the bundle. */
async function copyNodePty(): Promise<void> {
  const source = realpathSync(`${SUPERVISOR}/node_modules/node-pty`);
  for (const entry of ['LICENSE', 'lib', ...PLATFORMS.map((name) => `prebuilds/${name}`)]) {
    cpSync(`${source}/${entry}`, `dist/node-pty/${entry}`, { recursive: true });
  }
  writeFileSync('dist/node-pty/package.json', '{ "type": "commonjs", "main": "lib/index.js" }\n');
}

export default [
  {
    ...pluginBuild,
    entry: ['src/cli.ts', 'src/stand-in.ts'],
    esbuildPlugins: [
      ...(pluginBuild.esbuildPlugins ?? []),
      oneChunk(
        ['src/plugin.ts', 'src/commands/list.ts', 'src/commands/run.ts'],
        ['src/main.ts', 'src/commands/list.ts'],
      ),
    ],
    clean: ['!supervisor.js', '!idle-tick.cjs', '!node-pty/**'],
  },
  // One file, read at the start: an upgrade may replace this folder while a supervisor runs.
  {
    ...pluginBuild,
    entry: { supervisor: `${SUPERVISOR}/src/serve/main.ts` },
    splitting: false,
    clean: false,
    onSuccess: copyNodePty,
  },
  // It runs every minute. One CommonJS file loads fastest, and loads Node's modules only on need.
  {
    ...pluginBuild,
    entry: ['src/idle-tick.ts'],
    format: 'cjs',
    splitting: false,
    clean: false,
    banner: {},
    esbuildPlugins: [],
  },
] satisfies Options[];
