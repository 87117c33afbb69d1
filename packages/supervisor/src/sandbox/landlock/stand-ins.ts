import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { fileText } from '../../system/files.ts';
import { realPath } from '../../system/real-path.ts';
import { optionalProgram } from '../backend.ts';
import { type Confinement, type Mount, mountOver } from '../confinement.ts';
import { SSH_TUNNEL, sshSettings } from '../furnishings.ts';

// With no mounts, a program is led to a stand-in by a variable, or by PATH.

const VARIABLE_OF_FILE: Record<string, string> = { '.npmrc': 'NPM_CONFIG_USERCONFIG' };

interface StandIns {
  mounts: Mount[];
  variables: Record<string, string>;
  /** To go first on PATH. */
  programs: string;
}

/** Writes the stand-ins into `folder`, which commands can then read. */
export function standIns(folder: string, confinement: Confinement, bash: string): StandIns {
  const programs = join(folder, 'bin');
  mkdirSync(programs, { recursive: true });
  const write = (name: string, content: string): string => {
    writeFileSync(join(folder, name), content, { mode: 0o700 });
    return join(folder, name);
  };
  const mounts: Mount[] = [{ path: realPath(folder), access: 'read' }];
  const variables: Record<string, string> = {};
  for (const [path, text] of confinement.rewritten) {
    const real = realPath(path);
    const variable = VARIABLE_OF_FILE[basename(path)];
    if (text !== fileText(path)) {
      mounts.push({ path: real, access: 'hidden' });
      if (variable) variables[variable] = write(basename(path), text);
    } else if (mountOver(real, confinement.mounts)?.access === 'hidden') {
      mounts.push({ path: real, access: 'read' });
    }
  }
  const ssh = optionalProgram('ssh', confinement);
  if (ssh) {
    const settings = sshSettings(bash, write('ssh-tunnel', SSH_TUNNEL));
    // With -F, ssh skips the user's settings. It gives up if it may not read what is included.
    const [plain, withOwn] = [
      write('ssh_config', settings),
      write('ssh_config_with_own', `Include ~/.ssh/config\n${settings}`),
    ].map((file) => `exec ${shellCommand(ssh, '-F', file)} "$@"`);
    const script = `#!/bin/sh\ntrue 2>/dev/null <~/.ssh/config && ${withOwn}\n${plain}\n`;
    // A shell profile may set PATH anew.
    variables.GIT_SSH = write('bin/ssh', script);
  }
  return { mounts, variables, programs };
}
