import type { Socket } from 'node:net';
import { membersOf } from '../../system/processes/family.ts';
import { peerOf } from '../../system/processes/peer.ts';
import { listProcesses } from '../../system/processes/process-table.ts';
import type { Oversight } from '../oversight.ts';

/** A program outside the sandbox can read the chat's key. If the launch started it, that is no use. */
export function isTheUsers(socket: Socket, { python, launch }: Oversight): boolean {
  // Until the gate has its door, it starts nothing for the agent.
  if (python === undefined) return true;
  const { start, latest } = launch;
  const peer = peerOf(socket, python);
  const table = listProcesses();
  if (!table.some(({ pid }) => pid === peer)) return latest.sandbox_opened !== undefined;
  const family = { mark: start.mark, hermes: latest.hermes_spawned?.process };
  return !membersOf(family, table).some(({ pid }) => pid === peer);
}
