import { mkdirSync } from 'node:fs';
import { Session } from '../src/session/store/store.ts';
import { Baseline } from '../src/workspace/snapshot/baseline.ts';
import { boundsOf } from '../src/workspace/snapshot/bounds.ts';

// For the benchmark: what a launch does before the agent may start, as a process of its own.

const [cwd = '', stateDir = ''] = process.argv.slice(2);
const session = Session.create(stateDir);
mkdirSync(session.folder, { recursive: true });
await Baseline.take(session, 1, boundsOf({ cwd, add_dirs: [] }, stateDir, []));
