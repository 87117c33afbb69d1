import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { listenOnLocalhost } from '../published-ports.ts';

/** Accepts on the listeners that it is handed, and dials the same port where it runs. */
const RELAY = `const { connect } = require('net'), { pipeline } = require('stream');
process.on('disconnect', () => process.exit()).on('message', (_, listener) => {
  listener.on('connection', (client) => {
    client.allowHalfOpen = true;
    const server = connect({ port: client.localPort, host: 'localhost', allowHalfOpen: true,
      autoSelectFamily: true, lookup: (_name, _options, found) =>
        found(null, [{ address: '127.0.0.1', family: 4 }, { address: '::1', family: 6 }]) });
    pipeline(client, server, () => {});
    pipeline(server, client, () => {});
  });
  process.send('serving');
})`;

/** Joins ports of this machine's localhost to the sandbox's, until the result is called. */
export async function publish(
  ports: readonly number[],
  [program = '', ...entry]: readonly string[],
): Promise<() => void> {
  if (ports.length === 0) return () => undefined;
  const listeners = await listenOnLocalhost(ports);
  const relay = spawn(program, [...entry, process.execPath, '-e', RELAY], {
    cwd: '/',
    env: {},
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const failed = once(relay, 'exit').then(() => {
    throw new Error('the relay for --publish ended');
  });
  try {
    for (const listener of listeners) {
      relay.send('listener', listener);
      await Promise.race([once(relay, 'message'), failed]);
    }
  } finally {
    for (const listener of listeners) listener.close();
  }
  return () => relay.kill();
}
