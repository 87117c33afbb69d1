import { mkdirSync, writeFileSync } from 'node:fs';
import type { AddressInfo, Server } from 'node:net';
import { delimiter, join } from 'node:path';
import { findProgram, messageOf, sha256 } from '@ouroboros-hermes/core/internal';
import { isInWorkspace } from '../policy/places.ts';
import { realPath } from '../system/real-path.ts';
import { createNamespaces, launcherScript, type Programs } from './bubblewrap/namespaces.ts';
import { standIns, variablesFor } from './bubblewrap/furnishings.ts';
import { layoutOf, type Surroundings } from '../policy/confinement/layout.ts';
import { type Mount, mountArguments } from './mounts.ts';
import { type Border, servePort, serveProxy } from './proxy/proxy.ts';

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

/** This system has no sandbox to offer, as opposed to one launch's failing to open. */
export class NoSandboxError extends Error {}

/** Resolves once a trial command has run inside. Otherwise it rejects, saying why not. */
export async function openSandbox(request: SandboxRequest): Promise<Sandbox> {
  const programs = findPrograms(request);
  try {
    return await furnish(programs, request);
  } catch (error) {
    // What an earlier command left in the workspace must not pass for a system with no sandbox.
    await probe(programs).catch((cause: unknown) => {
      throw new NoSandboxError(messageOf(cause));
    });
    throw error;
  }
}

async function furnish(programs: Programs, request: SandboxRequest): Promise<Sandbox> {
  const { folder, ports, border } = request;
  const caches = cachesOf(request);
  const mounts = [
    ...standIns(folder, request.userHome, programs.bash),
    ...layoutOf(request),
    caches,
  ];
  const emptyFile = join(folder, 'empty');
  writeFileSync(emptyFile, '');
  const { listeners, entry, ended, close } = await createNamespaces(
    programs,
    mountArguments(mounts, emptyFile),
    [...ports, ANY_PORT],
  );
  const proxy = listeners.at(-1) as Server;
  serveProxy(proxy, border);
  ports.forEach((port, index) => servePort(listeners[index] as Server, port, border));
  const launcher = join(folder, 'enter');
  const variables = variablesFor((proxy.address() as AddressInfo).port, caches.path);
  writeFileSync(launcher, launcherScript(entry, variables), { mode: 0o700 });
  return { launcher, ended, close };
}

async function probe(programs: Programs): Promise<void> {
  (await createNamespaces(programs, mountArguments([], ''), [])).close();
}

function findPrograms({ ambient, userHome, places }: Surroundings): Programs {
  if (process.platform !== 'linux') throw new NoSandboxError('it needs Linux');
  // A command could plant a program in a part of the workspace that is on PATH.
  const PATH = (ambient.PATH ?? '')
    .split(delimiter)
    .filter(
      (folder) => /^(?:\/usr)?\/bin$/.test(folder) || !isInWorkspace(realPath(folder), places),
    )
    .join(delimiter);
  const find = (name: keyof Programs): string => {
    const found = findProgram(name, { env: { PATH }, userHome });
    if (found) return realPath(found);
    throw new NoSandboxError(`${name} is not on PATH; install the package ${PACKAGES[name]}`);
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
