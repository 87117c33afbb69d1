import { spawnSync } from 'node:child_process';
import { fixturePath, pluginBinary } from '../repository.ts';
import { userFolder } from './user-folder.ts';

const args = process.argv.slice(2);
const sample = args.every((arg) => arg.startsWith('-')) ? [fixturePath('sample-home')] : [];
const { status } = spawnSync(
  process.execPath,
  [pluginBinary('skill-assimilator'), 'inspect', ...sample, ...args],
  {
    cwd: userFolder(),
    stdio: 'inherit',
  },
);
// Its next commands name the binary, which is not on PATH until it is installed.
if (status === 0)
  console.error('\nUntil you install it, hermes-skill is: npx --yes --package . hermes-skill');
process.exitCode = status ?? 1;
