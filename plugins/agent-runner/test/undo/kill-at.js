import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

// Preloaded into a command. It sends itself SIGKILL at its KILL_AT-th change to the disk, half way
// through if that is a write.

const CHANGES = 'writeFile rename unlink rm rmdir mkdir symlink chmod lchown'.split(' ');
let left = Number(process.env.KILL_AT);

for (const name of CHANGES) {
  const change = fs[`${name}Sync`];
  fs[`${name}Sync`] = (path, content, ...rest) => {
    if (--left !== 0) return change(path, content, ...rest);
    if (name === 'writeFile') change(path, content.slice(0, content.length / 2), ...rest);
    return process.kill(process.pid, 'SIGKILL');
  };
}
syncBuiltinESMExports();
