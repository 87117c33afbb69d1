import { homedir } from 'node:os';
import { join } from 'node:path';

// `npm run test:newest` sets both variables. Set one yourself to try any other release.
export const HERMES_PIN = process.env.TEST_HERMES_VERSION || '0.19.0';
export const OUROBOROS_PIN = process.env.TEST_OUROBOROS_VERSION || '0.59.9';

/** What Hermes's `mcp` extra pins. */
export const MCP_PIN = '1.26.0';
export const RUFF_PIN = '0.17.8';
export const MYPY_PIN = '2.5.0';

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
  /** Kept apart, so that Hermes stays as a plain install leaves it. */
  mcpLibrary: join(HOSTS_CACHE, `mcp-${MCP_PIN}`),
  pythonCheckers: join(HOSTS_CACHE, `ruff-${RUFF_PIN}-mypy-${MYPY_PIN}`),
} as const;
