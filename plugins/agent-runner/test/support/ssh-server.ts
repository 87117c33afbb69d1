import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { output, writeTree } from '@ouroboros-hermes/testkit';
import { onTestFinished } from 'vitest';

/** Hands each connection on a free loopback port to an sshd whose user has `home` for a home. */
export async function serveSsh(folder: string, home: string): Promise<number> {
  for (const key of ['host', 'client'])
    await output('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', join(folder, key)]);
  // Run as root, sshd wants the empty folder that its service would have made.
  if (userInfo().uid === 0) mkdirSync('/run/sshd', { recursive: true });
  const options = [
    `HostKey ${folder}/host`,
    `AuthorizedKeysFile ${folder}/client.pub`,
    'StrictModes no',
    `SetEnv HOME=${home}`,
  ];
  writeTree(folder, { sshd_config: options.join('\n') });
  const server = createServer({ pauseOnConnect: true }, (socket) => {
    const daemon = spawn('/usr/sbin/sshd', ['-i', '-e', '-f', join(folder, 'sshd_config')], {
      stdio: [socket, socket, 'ignore'],
    });
    socket.destroy();
    onTestFinished(() => void daemon.kill());
  });
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}
