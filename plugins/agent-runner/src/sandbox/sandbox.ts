import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import type { AddressInfo, Server } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { sha256 } from '@ouroboros-hermes/core';
import { findProgram } from '../launch/executable.ts';
import { realPath } from '../policy/real-path.ts';
import { createNamespaces, launcherScript, type Programs } from './bubblewrap.ts';
import { standIns, variablesFor } from './furnishings.ts';
import { layoutOf, type Surroundings } from './layout.ts';
import { type Mount, mountArguments } from './mounts.ts';
import { type Border, servePort, serveProxy } from './proxy.ts';

export interface SandboxRequest extends Surroundings {
  /** For the launcher and the files that stand in for others. Commands cannot see it. */
  folder: string;
  /** Holds each workspace's package caches, from one session to the next. */
  cachesFolder: string;
  ports: readonly number[];
  border: Border;
}

export interface Sandbox {
  /** An executable that runs its arguments inside. */
  launcher: string;
  ended: Promise<unknown>;
  close(): void;
}

const PACKAGES = { bwrap: 'bubblewrap', nsenter: 'util-linux', bash: 'bash' };
const ANY_PORT = 0;

/** Resolves once a trial command has run inside. Otherwise it rejects, saying why not. */
export async function openSandbox(request: SandboxRequest): Promise<Sandbox> {
  const { folder, ports, border } = request;
  const programs = findPrograms(request);
  const caches = cachesOf(request);
  const mounts = [
    ...standIns(folder, request.userHome, programs.bash),
    ...layoutOf(request),
    caches,
  ];
  const emptyFile = join(folder, 'empty');
  writeFileSync(emptyFile, '');
  const namespaces = await createNamespaces(programs, mountArguments(mounts, emptyFile), [
    ...ports,
    ANY_PORT,
  ]);
  try {
    const listeners = namespaces.listeners;
    const proxy = listeners.at(-1) as Server;
    serveProxy(proxy, border);
    ports.forEach((port, index) => servePort(listeners[index] as Server, port, border));
    const launcher = join(folder, 'enter');
    const variables = variablesFor((proxy.address() as AddressInfo).port, caches.path);
    writeFileSync(launcher, launcherScript(namespaces.entry, variables), { mode: 0o700 });
    await promisify(execFile)(launcher, ['/bin/sh', '-c', ':'], { env: {} });
    return { launcher, ended: namespaces.ended, close: () => namespaces.close() };
  } catch (error) {
    namespaces.close();
    throw error;
  }
}

function findPrograms({ ambient, userHome }: Surroundings): Programs {
  if (process.platform !== 'linux') throw new Error('it needs Linux');
  const find = (name: keyof Programs): string => {
    const found = findProgram(name, { env: ambient, userHome });
    if (found) return realPath(found);
    throw new Error(`${name} is not on PATH; install the package ${PACKAGES[name]}`);
  };
  return { bwrap: find('bwrap'), nsenter: find('nsenter'), bash: find('bash') };
}

/** A run that may not write leaves nothing behind, so its caches end with it. */
function cachesOf({ places, scopes, cachesFolder }: SandboxRequest): Mount {
  const path = scopes.includes('filesystem:write')
    ? join(cachesFolder, sha256(places.workspace[0] ?? '').slice(0, 16))
    : join(places.temporary, 'caches');
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return { path: realPath(path), access: 'write' };
}
