import { findProgram } from '@ouroboros-hermes/core/host/find-program';
import { realPath } from '../system/real-path.ts';
import type { Confinement } from './confinement.ts';
import type { Border } from './proxy/proxy.ts';

export interface SandboxRequest {
  confinement: Confinement;
  border: Border;
  /** Ports of the sandbox that this machine may reach. */
  published: readonly number[];
  /** For the launcher and the files that stand in for others. Commands cannot see it. */
  folder: string;
  /** Hermes's Python, and the launch's own copy of the gate. */
  gate: { python: string; folder: string };
}

export interface Sandbox {
  /** An executable that runs its arguments inside. */
  launcher: string;
  /** Whether a mount's `source` stands at its path, which gives commands a /tmp of their own. */
  hasMounts: boolean;
  /** The version of the kernel's interface, where it has one. */
  abi?: number;
  /** What it leaves open on this system, as phrases that follow "Commands can". */
  gaps: string[];
  /** Folders to be written, in which commands cannot add, remove or rename an entry. */
  fixedFolders: string[];
  ended: Promise<unknown>;
  /** Ends every process inside. So does the death of this process. */
  close(): void;
}

/** One way to enforce a `Confinement`. */
export interface Backend {
  name: 'bubblewrap' | 'landlock';
  /** Resolves once a trial command has run inside. */
  open(request: SandboxRequest): Promise<Sandbox>;
  /** Rejects, saying why, if this system cannot run it. The request's mounts have no say. */
  probe(request: SandboxRequest): Promise<void>;
}

export function optionalProgram(name: string, confinement: Confinement): string | undefined {
  const { searchPath: PATH, userHome } = confinement;
  const found = findProgram(name, { env: { PATH }, userHome });
  return found && realPath(found);
}

export function requireProgram(name: string, inPackage: string, confinement: Confinement): string {
  const found = optionalProgram(name, confinement);
  if (found) return found;
  throw new Error(`${name} is not on PATH; install the package ${inPackage}`);
}
