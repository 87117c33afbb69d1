import { AGENT_PROGRAMS } from './agents.ts';
import { FILE_PROGRAMS } from './files.ts';
import { GIT_PROGRAMS } from './git.ts';
import { NETWORK_PROGRAMS } from './network.ts';
import { OPERATIONS_PROGRAMS } from './operations.ts';

/** In the order in which they are tried. */
export const PROGRAM_RULES = [
  ...GIT_PROGRAMS,
  ...AGENT_PROGRAMS,
  ...OPERATIONS_PROGRAMS,
  ...NETWORK_PROGRAMS,
  ...FILE_PROGRAMS,
];
