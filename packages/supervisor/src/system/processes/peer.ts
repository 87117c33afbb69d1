import { spawnSync } from 'node:child_process';
import type { Socket } from 'node:net';

/** Node cannot read a socket's options. On macOS the option is LOCAL_PEERPID. */
const PRINT_PEER = `import socket, struct
option = (socket.SOL_SOCKET, socket.SO_PEERCRED) if hasattr(socket, "SO_PEERCRED") else (0, 2)
print(struct.unpack_from("i", socket.socket(fileno=3).getsockopt(*option, 12))[0])`;

/** The process that made a connection to a local socket, as the kernel tells it. */
export function peerOf(socket: Socket, python: string): number | undefined {
  const { fd } = (socket as Socket & { _handle: { fd: number } })._handle;
  const { stdout } = spawnSync(python, ['-I', '-S', '-c', PRINT_PEER], {
    stdio: ['ignore', 'pipe', 'ignore', fd],
    encoding: 'utf8',
    timeout: 10_000,
  });
  return Number(stdout) || undefined;
}
