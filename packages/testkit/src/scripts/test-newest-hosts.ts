import { spawnSync } from 'node:child_process';
import { REPACK } from '../hosts/pins.ts';
import { findPython } from '../hosts/python.ts';
import { output } from '../process.ts';

async function newestVersion(distribution: string): Promise<string> {
  // A release that needs a newer Python must fail to install, not go unseen.
  const args = ['-m', 'pip', 'index', 'versions', '--ignore-requires-python', distribution];
  const listing = await output(await findPython(), args);
  const version = /^\S+ \((.+)\)$/m.exec(listing)?.[1];
  if (version === undefined) throw new Error(`pip names no version of ${distribution}: ${listing}`);
  console.log(`Testing against ${distribution} ${version}`);
  return version;
}

const env = {
  ...process.env,
  TEST_HERMES_VERSION: await newestVersion(REPACK),
  TEST_OUROBOROS_VERSION: await newestVersion('ouroboros-ai'),
};
const args = ['run', 'test:hosts', '--', '--project=hosts', ...process.argv.slice(2)];
process.exitCode = spawnSync('npm', args, { env, stdio: 'inherit' }).status ?? 1;
