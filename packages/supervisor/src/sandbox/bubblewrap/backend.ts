import { writeFileSync } from 'node:fs';
import type { AddressInfo, Server } from 'node:net';
import { join } from 'node:path';
import { type Backend, requireProgram } from '../backend.ts';
import type { Confinement } from '../confinement.ts';
import { variablesFor } from '../furnishings.ts';
import { servePort, serveProxy } from '../proxy/proxy.ts';
import { mountArguments } from './mount-arguments.ts';
import { createNamespaces, launcherScript, type Programs } from './namespaces.ts';
import { publish } from './publish.ts';
import { standIns } from './stand-ins.ts';

const ANY_PORT = 0;

/** Gives commands their own mounts, processes and network. It needs user namespaces. */
export const bubblewrap: Backend = {
  name: 'bubblewrap',

  async open({ confinement, folder, border, published }) {
    const programs = programsFor(confinement);
    const { ports, caches, rewritten } = confinement;
    const mounts = [...standIns(folder, rewritten, programs.bash), ...confinement.mounts];
    const emptyFile = join(folder, 'empty');
    writeFileSync(emptyFile, '');
    const { listeners, entry, networkEntry, ended, close } = await createNamespaces(
      programs,
      mountArguments(mounts, emptyFile),
      [...ports, ANY_PORT],
    );
    const withdraw = await publish(published, networkEntry).catch((error: unknown) => {
      close();
      throw error;
    });
    void ended.then(withdraw);
    const proxy = listeners.at(-1) as Server;
    serveProxy(proxy, border);
    ports.forEach((port, index) => servePort(listeners[index] as Server, port, border));
    const launcher = join(folder, 'enter');
    const variables = variablesFor((proxy.address() as AddressInfo).port, caches);
    const script = launcherScript(entry, { ...variables, ...border.variables });
    writeFileSync(launcher, script, { mode: 0o700 });
    return { launcher, hasMounts: true, gaps: [], fixedFolders: [], ended, close };
  },

  async probe({ confinement }) {
    (await createNamespaces(programsFor(confinement), mountArguments([], ''), [])).close();
  },
};

function programsFor(confinement: Confinement): Programs {
  return {
    bwrap: requireProgram('bwrap', 'bubblewrap', confinement),
    nsenter: requireProgram('nsenter', 'util-linux', confinement),
    bash: requireProgram('bash', 'bash', confinement),
  };
}
