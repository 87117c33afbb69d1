import { type ChildProcess, execFile, spawn } from 'node:child_process';
import type { Server } from 'node:net';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';

// One set of namespaces lasts for the launch, so that a command can reach and end what an earlier
// one left running. Each command joins them, and then gives up what joining gave it.

export interface Programs {
  bwrap: string;
  nsenter: string;
  bash: string;
}

export interface Namespaces {
  /** Listening inside, accepted out here. One for each port asked for, in that order. */
  listeners: Server[];
  /** Put before a program and its arguments. */
  entry: string[];
  /** The same, for a program of ours that joins only the network, where no command can see it. */
  networkEntry: string[];
  ended: Promise<unknown>;
  /** Ends every process inside. So does the death of this process. */
  close: () => void;
}

const HAND_OUT_LISTENERS = `(async () => {
  for (const port of process.argv.slice(1)) {
    const server = require('net').createServer().listen(Number(port), '127.0.0.1');
    await require('events').once(server, 'listening');
    await new Promise((sent) => process.send('listener', server, sent));
  }
  process.send('done', () => process.exit());
})().catch((error) => { console.error(error.message); process.exit(1); })`;

/** The first process. It collects orphans, no command can signal it, and it ends with its input. */
const KEEPER = `trap '' HUP INT TERM; "$@" || exit; while read -r _; do :; done`;

const KEEPER_FLAGS = `--unshare-user --unshare-pid --unshare-net --unshare-ipc --as-pid-1
  --cap-drop ALL --cap-add CAP_NET_BIND_SERVICE --info-fd 3`.split(/\s+/);
const JOINING_FLAGS = '--user --mount --pid --net --ipc --preserve-credentials'.split(' ');
/** In a user namespace of its own, a command cannot undo the mounts. */
const COMMAND_FLAGS = '--unshare-user --cap-drop ALL --dev-bind / / --dev /dev'.split(' ');

/** Rejects with bubblewrap's own words where the system does not allow it. */
export async function createNamespaces(
  { bwrap, nsenter, bash }: Programs,
  mounts: readonly string[],
  ports: readonly number[],
): Promise<Namespaces> {
  const keep = [bash, '--norc', '-c', KEEPER, 'sandbox'];
  const listen = [process.execPath, '-e', HAND_OUT_LISTENERS, ...ports.map(String)];
  const keeper = spawn(bwrap, [...KEEPER_FLAGS, ...mounts, ...keep, ...listen], {
    cwd: '/',
    env: {},
    stdio: ['pipe', 'ignore', 'pipe', 'pipe', 'ipc'],
  });
  const ended = new Promise((resolve) => keeper.once('exit', resolve).once('error', resolve));
  const [listeners, information] = await Promise.all([
    listenersFrom(keeper, ended),
    text(keeper.stdio[3] as Readable),
  ]);
  const { 'child-pid': pid } = JSON.parse(information) as { 'child-pid': number };
  const joining = [`--target=${pid}`, ...JOINING_FLAGS, bwrap, ...COMMAND_FLAGS];
  const close = (): void => {
    keeper.stdin?.destroy();
    for (const listener of listeners) listener.close();
  };
  try {
    await promisify(execFile)(nsenter, [...joining, '/bin/sh', '-c', ':'], { env: {} });
  } catch (error) {
    close();
    throw new Error((error as { stderr: string }).stderr || String(error), { cause: error });
  }
  const networkEntry = [nsenter, `--target=${pid}`, '--user', '--net', '--preserve-credentials'];
  return { listeners, entry: [nsenter, ...joining], networkEntry, ended, close };
}

function listenersFrom(keeper: ChildProcess, ended: Promise<unknown>): Promise<Server[]> {
  const complaint = text(keeper.stderr as Readable);
  const listeners: Server[] = [];
  return new Promise((resolve, reject) => {
    keeper.on('message', (message, listener) => {
      if (message === 'done') resolve(listeners);
      else listeners.push(listener as Server);
    });
    void ended.then(async (cause) => reject(new Error((await complaint).trim() || String(cause))));
  });
}

/** A script that runs its arguments inside, in the caller's folder where that can be seen there. */
export function launcherScript(
  entry: readonly string[],
  variables: Record<string, string>,
): string {
  const settings = Object.entries(variables).flatMap((pair) => ['--setenv', ...pair]);
  const inFolder = ['/bin/sh', '-c', 'cd "$0" 2>/dev/null; exec "$@"'];
  return `#!/bin/sh\nexec ${shellCommand(...entry, ...settings, ...inFolder)} "$PWD" "$@"\n`;
}
