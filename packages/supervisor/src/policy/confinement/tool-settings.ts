import { dirname, join, resolve } from 'node:path';
import { fileText } from '../../system/files.ts';
import { INCLUDE, setupsOf } from '../../system/git/setup.ts';
import { isInside } from '../../system/real-path.ts';
import { withoutLogins } from './user-credentials.ts';

/** Below the user's home. They name mirrors, and with those perhaps a login. */
const OF_PACKAGE_MANAGERS = `.cargo/config.toml .cargo/config .config/pip/pip.conf .pip/pip.conf
  .config/uv/uv.toml .config/go/env .config/pnpm/rc .bunfig.toml .condarc .gemrc`.split(/\s+/);
const LOGIN = /token|password|secret|api.?key/i;

const GIT_PATH =
  /^(?:core\.(?:excludesfile|attributesfile|hookspath)|commit\.template|init\.templatedir)$/;

/** The settings in the user's home that depend on what its files say. */
export function toolSettingsIn(home: string): string[] {
  const withNoLogin = OF_PACKAGE_MANAGERS.map((name) => join(home, name)).filter((path) => {
    const text = fileText(path);
    return withoutLogins(text) === text && !LOGIN.test(text);
  });
  // Git stops at a file that its settings name and that it may not read.
  const namedByGit = setupsOf([], home)
    .flatMap(({ settings }) => settings)
    .filter(({ key, value }) => INCLUDE.test(key) || (GIT_PATH.test(key) && /^[~/]/.test(value)))
    .filter(({ value }) => value !== '')
    .map(({ file, value }) =>
      value.startsWith('~/') ? join(home, value.slice(2)) : resolve(dirname(file), value),
    );
  return [...withNoLogin, ...namedByGit].filter((path) => isInside(path, home));
}
