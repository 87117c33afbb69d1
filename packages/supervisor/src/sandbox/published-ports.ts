import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { CommandError, systemErrorCode } from '@ouroboros-hermes/core/errors';
import type { Settings } from '../terms/settings.ts';

/** Refuses a launch whose `--publish` would lead the user, or the browser, to another program. */
export async function requireFreePorts({ ports, published = [] }: Settings): Promise<void> {
  const both = published.find((port) => ports.includes(port));
  if (both !== undefined)
    throw new CommandError(
      'usage',
      `Port ${both} is given to both --port and --publish. Use --port for a server of yours, and --publish for one that the agent starts.`,
    );
  const listeners = await listenOnLocalhost(published);
  await Promise.all(listeners.map((listener) => once(listener.close(), 'close')));
}

/** On both loopback addresses, since `localhost` may mean either. */
export async function listenOnLocalhost(ports: readonly number[]): Promise<Server[]> {
  const listeners: Server[] = [];
  for (const port of ports) {
    for (const host of ['127.0.0.1', '::1']) {
      const listener = createServer((early) => early.destroy()).listen(port, host);
      try {
        await once(listener, 'listening');
        listeners.push(listener);
      } catch (error) {
        const code = systemErrorCode(error);
        if (host === '::1' && code !== 'EADDRINUSE') continue;
        for (const each of listeners) each.close();
        throw new CommandError(
          'port_unavailable',
          code === 'EADDRINUSE'
            ? `--publish ${port}: another program is using that port. Stop it, or publish another port.`
            : `--publish ${port}: this user cannot listen on that port (${code}). Publish one above 1023.`,
        );
      }
    }
  }
  return listeners;
}
