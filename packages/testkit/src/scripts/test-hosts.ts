import { fillNpmCache, installHosts } from '../hosts/install.ts';
import { runOffline } from '../hosts/offline.ts';
import { toolPath } from '../release/workspace.ts';

const args = process.argv.slice(2);
const projects = args.some((arg) => arg.startsWith('--project')) ? [] : ['--project=hosts*'];

await installHosts();
await fillNpmCache();
process.exitCode = runOffline(toolPath('vitest'), ['run', ...projects, ...args]);
