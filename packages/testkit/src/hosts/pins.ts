import { homedir } from 'node:os';
import { join } from 'node:path';

export const HERMES_PIN = '0.19.0';
export const OUROBOROS_PIN = '0.59.9';

export const HOSTS_CACHE = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
  'ouroboros-hermes',
);

/** Where `installHosts` puts things. Each host has its own environment, as it does for users. */
export const hosts = {
  hermesEnvironment: join(HOSTS_CACHE, `hermes-agent-${HERMES_PIN}`),
  ouroborosEnvironment: join(HOSTS_CACHE, `ouroboros-ai-${OUROBOROS_PIN}`),
  /** The unpacked source distribution: the wheel holds no `skills/` or `optional-skills/`. */
  hermesSource: join(HOSTS_CACHE, `hermes-agent-${HERMES_PIN}-source`),
} as const;
