import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectConfiguration, type TestUserConfig } from 'vitest/config';

const HOST_TESTS = '{packages,plugins}/**/*.host.test.ts';
const RELEASE_TESTS = '{packages,plugins}/**/*.release.test.ts';
/** These compare our readers with the loaders of the oldest and the newest release that they know. */
const READER_TESTS = 'packages/hermes-parse/test/{automations,skills,surfaces,yaml}/*.host.test.ts';
/** What holds the runner to a release of Hermes, and so runs on the older ones too. */
const CORE_TESTS = [
  'plugins/agent-runner/test/**/{gate,door,sandbox,secrets,chat,gateway}.host.test.ts',
  'packages/hermes-parse/test/effects/{hermes-tools,patch}.host.test.ts',
];
/** What must hold under each back end of the sandbox. */
const SANDBOX_TESTS =
  'plugins/agent-runner/test/**/{door,sandbox,strict,dev-server,secrets,policy}.host.test.ts';

function hostProject(name: string, settings: TestUserConfig): TestProjectConfiguration {
  return {
    extends: true,
    test: {
      name,
      globalSetup: ['packages/testkit/src/setup/require-offline.ts'],
      setupFiles: ['packages/testkit/src/setup/seed-properties.ts'],
      testTimeout: 600_000,
      hookTimeout: 600_000,
      expect: { poll: { timeout: 120_000 } },
      ...settings,
    },
  };
}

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
      hostProject('hosts', { include: [HOST_TESTS], exclude: ['**/node_modules/**'] }),
      hostProject('hosts-landlock', {
        include: [SANDBOX_TESTS],
        env: { TEST_SANDBOX: 'landlock' },
      }),
      hostProject('hosts-0.21', { include: CORE_TESTS, env: { TEST_HERMES_VERSION: '0.21.0' } }),
      hostProject('hosts-0.19', {
        include: [...CORE_TESTS, READER_TESTS],
        env: { TEST_HERMES_VERSION: '0.19.0' },
      }),
      { extends: true, test: { name: 'release', include: [RELEASE_TESTS], testTimeout: 600_000 } },
    ],
  },
});
