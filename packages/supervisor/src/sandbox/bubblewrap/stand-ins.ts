import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { realPath } from '../../system/real-path.ts';
import type { Confinement, Mount } from '../confinement.ts';
import { SSH_TUNNEL, sshSettings } from '../furnishings.ts';

const SSH_TUNNEL_PATH = '/run/ouroboros-ssh-tunnel';

/** Writes into `folder` the files that stand in for others, and says where each goes. */
export function standIns(
  folder: string,
  rewritten: Confinement['rewritten'],
  bash: string,
): Mount[] {
  mkdirSync(folder, { recursive: true });
  const standIn = (path: string, content: string): Mount => {
    const source = join(folder, basename(path));
    writeFileSync(source, content, { mode: 0o600 });
    return { path: realPath(path), access: 'read', source };
  };
  const ssh = ['/etc/ssh/ssh_config', sshSettings(bash, SSH_TUNNEL_PATH)] as const;
  return [
    standIn(SSH_TUNNEL_PATH, SSH_TUNNEL),
    ...[ssh, ...rewritten]
      .filter(([path]) => existsSync(path))
      .map(([path, text]) => standIn(path, text)),
  ];
}
