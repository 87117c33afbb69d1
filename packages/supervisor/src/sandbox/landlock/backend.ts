import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { statOf } from '../../system/files.ts';
import { realPath } from '../../system/real-path.ts';
import { type Backend, requireProgram, type Sandbox, type SandboxRequest } from '../backend.ts';
import { variablesFor } from '../furnishings.ts';
import { servePort, serveProxy } from '../proxy/proxy.ts';
import { Relays } from './relays.ts';
import { rulesFor, SHARED_MEMORY } from './rules.ts';
import { standIns } from './stand-ins.ts';

/** Before it, no file can be moved to another folder. It came with Linux 5.19. */
const OLDEST_ABI = 2;
const ISOLATED = ['-I', '-S', '-c'];
/** Above every mark of a launch, which shares a limit with it. */
const LOWEST_MARK = 2 ** 48;

/** The keeper must be able to read a command's memory, and to hand it a socket. */
const TRIAL = "import os, _socket; _socket.socket(); os.listdir('/')";

const GAPS = [
  'learn the name, size and dates of a hidden file whose path they guess',
  "see other programs' command lines",
  "listen on this machine's localhost, with or without --publish",
];

/** Needs no privilege and no namespace. The part that runs beside each command is in the gate. */
export const landlock: Backend = {
  name: 'landlock',
  open,
  async probe(request) {
    const confinement = { ...request.confinement, mounts: [], rewritten: [], ports: [] };
    (await open({ ...request, confinement })).close();
  },
};

async function open(request: SandboxRequest): Promise<Sandbox> {
  const { confinement, border, folder, gate } = request;
  const bash = requireProgram('bash', 'bash', confinement);
  const abi = await abiOf(gate);
  const shown = standIns(join(folder, 'shown'), confinement, bash);
  const { rules, fixedFolders } = rulesFor([...shown.mounts, ...confinement.mounts]);
  const overridesOwners =
    process.getuid?.() === 0 && rules.writable.some((path) => statOf(path)?.uid !== 0);

  const relays = new Relays(join(folder, 'callers'));
  const launcher = join(folder, 'enter');
  try {
    const proxy = await relays.open((listener) => serveProxy(listener, border));
    const ports = confinement.ports.map(async (port) => [
      port,
      await relays.open((listener) => servePort(listener, port, border)),
    ]);
    const plan = {
      ...rules,
      relays: Object.fromEntries([[proxy, proxy], ...(await Promise.all(ports))]) as object,
      // Each keeper holds a connection, and ends every command when that closes.
      lifeline: await relays.open((listener) =>
        listener.on('connection', (keeper) => keeper.on('error', () => undefined).resume()),
      ),
      callers: relays.callers,
      mark: LOWEST_MARK + randomInt(LOWEST_MARK - 1),
      overrides_owners: overridesOwners,
      programs: shown.programs,
      variables: {
        ...variablesFor(proxy, confinement.caches),
        ...shown.variables,
        ...border.variables,
      },
    };
    const planFile = join(folder, 'plan.json');
    writeFileSync(planFile, JSON.stringify(plan), { mode: 0o600 });
    const entry = shellCommand(...pythonFor(gate, 'enter', 'main()'), planFile);
    writeFileSync(launcher, `#!/bin/sh\nexec ${entry} "$@"\n`, { mode: 0o700 });
    await outputOf([launcher, realPath(gate.python), ...ISOLATED, TRIAL]);
  } catch (error) {
    relays.close();
    throw error;
  }
  const gaps = [
    ...GAPS,
    ...(rules.shared.includes(SHARED_MEMORY) ? [`read and write ${SHARED_MEMORY}`] : []),
    ...(overridesOwners ? ["use root's access to other users' files, within the same paths"] : []),
  ];
  const close = (): void => relays.close();
  return { launcher, hasMounts: false, abi, gaps, fixedFolders, ended: relays.closed, close };
}

async function abiOf(gate: SandboxRequest['gate']): Promise<number> {
  if (!['x64', 'arm64'].includes(process.arch)) throw new Error('it needs x86-64 or arm64');
  const abi = Number(await outputOf(pythonFor(gate, 'ruleset', 'print_version()')));
  if (abi >= OLDEST_ABI) return abi;
  throw new Error(
    abi === 0
      ? "this kernel lacks it, has it switched off, or a container's profile forbids it"
      : 'it needs Linux 5.19 or later',
  );
}

/** Nothing that a command can set or write has a say in what this Python loads. */
function pythonFor(gate: SandboxRequest['gate'], module: string, call: string): string[] {
  const code = `import sys; sys.path.append(sys.argv.pop(1)); from ooo_landlock import ${module}; ${module}.${call}`;
  return [realPath(gate.python), ...ISOLATED, code, gate.folder];
}

async function outputOf([program = '', ...words]: readonly string[]): Promise<string> {
  try {
    return (await promisify(execFile)(program, words, { cwd: '/', env: {} })).stdout;
  } catch (error) {
    const complaint = (error as { stderr?: string }).stderr?.trim().split('\n').at(-1);
    throw new Error(complaint || String(error), { cause: error });
  }
}
