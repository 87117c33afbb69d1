import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const HOST_TESTS = '{packages,plugins}/**/*.host.test.ts';
const RELEASE_TESTS = '{packages,plugins}/**/*.release.test.ts';

export default defineConfig({
  ssr: { resolve: { conditions: ['@ouroboros-hermes/source', 'node'] } },
  test: {
    // Many tests wait for a child process, so even two cores keep two workers busy.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{packages,plugins}/**/*.test.ts'],
          exclude: [HOST_TESTS, RELEASE_TESTS, '**/node_modules/**'],
          setupFiles: ['packages/testkit/src/setup/seed-properties.ts'],
          testTimeout: 60_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'hosts',
          include: [HOST_TESTS],
          globalSetup: ['packages/testkit/src/setup/install-hosts.ts'],
          setupFiles: ['packages/testkit/src/setup/seed-properties.ts'],
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      { extends: true, test: { name: 'release', include: [RELEASE_TESTS], testTimeout: 600_000 } },
    ],
  },
});
