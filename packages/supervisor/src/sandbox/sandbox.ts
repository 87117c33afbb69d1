import { writeFileSync } from 'node:fs';
import type { AddressInfo, Server } from 'node:net';
import { join } from 'node:path';
import { messageOf } from '@ouroboros-hermes/core/errors';
import { findProgram } from '@ouroboros-hermes/core/host/find-program';
import { realPath } from '../system/real-path.ts';
import { standIns, variablesFor } from './bubblewrap/furnishings.ts';
import { mountArguments } from './bubblewrap/mount-arguments.ts';
import { createNamespaces, launcherScript, type Programs } from './bubblewrap/namespaces.ts';
import type { Confinement } from './confinement.ts';
import { type Border, servePort, serveProxy } from './proxy/proxy.ts';

export interface SandboxRequest {
  confinement: Confinement;
  border: Border;
  /** For the launcher and the files that stand in for others. Commands cannot see it. */
  folder: string;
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
  const programs = findPrograms(request.confinement);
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
  const { confinement, folder, border } = request;
  const { ports, caches } = confinement;
  const mounts = [...standIns(folder, confinement.rewritten, programs.bash), ...confinement.mounts];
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
  const variables = variablesFor((proxy.address() as AddressInfo).port, caches);
  writeFileSync(launcher, launcherScript(entry, { ...variables, ...border.variables }), { mode: 0o700 });
  return { launcher, ended, close };
}

async function probe(programs: Programs): Promise<void> {
  (await createNamespaces(programs, mountArguments([], ''), [])).close();
}

function findPrograms({ searchPath: PATH, userHome }: Confinement): Programs {
  if (process.platform !== 'linux') throw new NoSandboxError('it needs Linux');
  const find = (name: keyof Programs): string => {
    const found = findProgram(name, { env: { PATH }, userHome });
    if (found) return realPath(found);
    throw new NoSandboxError(`${name} is not on PATH; install the package ${PACKAGES[name]}`);
  };
  return { bwrap: find('bwrap'), nsenter: find('nsenter'), bash: find('bash') };
}
