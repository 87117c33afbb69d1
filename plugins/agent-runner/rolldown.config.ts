import { cpSync, realpathSync, writeFileSync } from 'node:fs';
import type { RolldownOptions } from 'rolldown';
import { pluginBuild } from '../../rolldown.shared.ts';

const PLATFORMS = ['darwin-arm64', 'darwin-x64', 'linux-arm64', 'linux-x64'];

/** A native addon cannot be bundled, so its prebuilt files go beside the bundle. */
function copyNodePty(): void {
  const source = realpathSync('node_modules/node-pty');
  for (const entry of ['LICENSE', 'lib', ...PLATFORMS.map((name) => `prebuilds/${name}`)]) {
    cpSync(`${source}/${entry}`, `dist/node-pty/${entry}`, { recursive: true });
  }
  writeFileSync('dist/node-pty/package.json', '{ "type": "commonjs", "main": "lib/index.js" }\n');
}

export default [
  pluginBuild,
  // One file, read at the start: an upgrade may replace this folder while a supervisor runs.
  {
    ...pluginBuild,
    input: { supervisor: '../../packages/supervisor/src/serve/main.ts' },
    plugins: [...pluginBuild.plugins, { name: 'node-pty', writeBundle: copyNodePty }],
    output: { ...pluginBuild.output, cleanDir: false, codeSplitting: false },
  },
] satisfies RolldownOptions[];
