import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { runServer } from 'verdaccio';
import { onTestFinished } from 'vitest';
import { toolPath } from '../../src/release/workspace.ts';
import { scratch, writeTree } from '../../src/scratch.ts';

/** An empty npm registry with no uplink, and an environment in which npm and pnpm know no other. */
export async function loopbackRegistry() {
  const home = scratch();
  const server: Server = await runServer({
    self_path: home,
    storage: join(home, 'storage'),
    uplinks: {},
    packages: { '**': { access: '$all', publish: '$all' } },
    web: { enable: false },
    log: { type: 'stdout', format: 'json', level: 'fatal' },
  } as never);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`;
  writeTree(home, { '.npmrc': `${address}:_authToken=rehearsal\nupdate-notifier=false\n` });
  return {
    env: {
      HOME: home,
      PATH: [dirname(toolPath('pnpm')), process.env.PATH].join(delimiter),
      npm_config_registry: `http:${address}`,
    },
    versionsOf: async (name: string) => {
      const response = await fetch(`http:${address}${name}`);
      return Object.keys(((await response.json()) as { versions?: object }).versions ?? {});
    },
  };
}
