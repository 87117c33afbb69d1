import { chmodSync, cpSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { hosts, REPOSITORY_ROOT, run, scratch } from '@ouroboros-hermes/testkit';
import { expect, onTestFinished } from 'vitest';
import { confinementOf } from '../src/policy/confinement/layout.ts';
import { placesOf } from '../src/policy/places.ts';
import type { Backend } from '../src/sandbox/backend.ts';
import type { Mount } from '../src/sandbox/confinement.ts';
import { openSandbox } from '../src/sandbox/sandbox.ts';
import { hostRefusal } from '../src/terms/hosts.ts';
import { grantOf } from './records.ts';

export const WRITING: Scope[] = ['filesystem:read', 'filesystem:write'];

const PYTHON = join(hosts.hermesEnvironment, 'bin/python');
const ATTEMPT = `
import ctypes, errno, fcntl, os, resource, socket, sys, termios
def syscall(*words):
    if ctypes.CDLL(None, use_errno=True).syscall(*words) < 0:
        raise OSError(ctypes.get_errno(), "")
for code in sys.argv[1:]:
    try:
        exec(code)
        print("done")
    except OSError as error:
        print(errno.errorcode[error.errno])`;

interface Scene {
  workspace?: string;
  scopes?: Scope[];
  files?: Record<string, string>;
  ports?: number[];
  published?: number[];
  /** Runs before the sandbox opens, and may add to its mounts. */
  prepare?: (userHome: string) => Promise<Mount[]> | Mount[];
}

/** A real sandbox with no Hermes. Landlock is chosen as on Ubuntu: bubblewrap cannot start. */
export async function sandboxed(backend: Backend['name'], scene: Scene = {}) {
  const { workspace = 'home/project', scopes = WRITING, ports = [], published = [] } = scene;
  const root = scratch({
    'home/project/a.txt': '',
    'home/agents/hermes/.env': 'KEY=one',
    'refusing/bwrap': '#!/bin/sh\necho "bwrap: no namespaces here" >&2; exit 1',
    ...scene.files,
  });
  chmodSync(join(root, 'refusing/bwrap'), 0o755);
  const [userHome, cwd] = [join(root, 'home'), join(root, workspace)];
  const [temporary, gate] = [join(root, 'runtime/tmp'), join(userHome, 'state/gate')];
  mkdirSync(temporary, { recursive: true });
  cpSync(join(REPOSITORY_ROOT, 'plugins/agent-runner/gate'), gate, { recursive: true });
  const folders = [...(backend === 'landlock' ? [join(root, 'refusing')] : []), process.env.PATH];
  const env = { HOME: userHome, PATH: folders.join(delimiter), TMPDIR: temporary };
  const further = (await scene.prepare?.(userHome)) ?? [];
  const confinement = confinementOf({
    places: placesOf({
      workspace: [cwd],
      temporary,
      home: join(userHome, 'agents/hermes'),
      install: join(root, 'venv'),
      executable: join(root, 'bin/hermes'),
      skillFolders: [],
      stateDir: join(userHome, 'state'),
      userHome,
      lockfile: join(userHome, '.ouroboros/plugins.lock'),
      trustRoot: join(userHome, '.ouroboros/trust'),
    }),
    scopes,
    userHome,
    ambient: env,
    interpreters: [],
    sockets: [],
    cachesFolder: join(userHome, 'state/caches'),
    ports,
  });
  const contacted: string[] = [];
  const sandbox = await openSandbox({
    confinement: { ...confinement, mounts: [...confinement.mounts, ...further] },
    published,
    folder: join(userHome, 'state/sandbox'),
    gate: { python: PYTHON, folder: gate },
    border: {
      ambient: {},
      variables: { FROM_THE_BORDER: 'set' },
      files: [],
      refusalOf: (host) => hostRefusal(host, grantOf(scopes)),
      record: (host) => contacted.push(host) > 0,
    },
  });
  onTestFinished(() => sandbox.close());
  expect(sandbox.backend, sandbox.passedOver).toBe(backend);
  const start = async (...words: string[]): Promise<string> => {
    const { stdout, stderr } = await run(sandbox.launcher, words, { cwd, env });
    return stdout + stderr;
  };
  return {
    userHome,
    sandbox,
    contacted,
    shell: (script: string) => start('/bin/sh', '-c', script),
    /** Runs each piece of Python in one process, and gives `done` or the name of its error. */
    attempt: async (...pieces: string[]) =>
      (await start(PYTHON, '-c', ATTEMPT, ...pieces)).trim().split('\n'),
  };
}
