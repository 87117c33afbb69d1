import { delimiter, join } from 'node:path';
import type { Rig } from '../support/rig.ts';

/** The back end that this run of the suite is about. */
export const BACKEND = process.env.TEST_SANDBOX ?? 'bubblewrap';

/** For Landlock, gives the user a bubblewrap that cannot start, as Ubuntu does. */
export function leadToBackend(rig: Rig): void {
  if (BACKEND !== 'landlock') return;
  const { root, env } = rig.user;
  const bin = join(root, 'refusing');
  rig.executable(join(bin, 'bwrap'), '#!/bin/sh\necho "bwrap: no namespaces here" >&2; exit 1');
  env.PATH = [bin, env.PATH].join(delimiter);
}
