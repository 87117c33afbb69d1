import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { type Environment, projectVariables, withoutVariables } from './environment.ts';

/** Where Ouroboros records what is installed and what is trusted. */
export interface TrustPaths {
  lockfile: string;
  trustRoot: string;
}

/** How we were started, and where things are. */
export interface Host extends TrustPaths {
  /** Started by `ooo`, not as a binary. */
  hosted: boolean;
  env: Environment;
  userHome: string;
  /** The user's folder. Under the host our own working folder is the installed plugin. */
  workdir: string;
  pluginHome: string | undefined;
  outputDir: string;
  stateDir: string;
}

export function detectHost(plugin: string, inherited: Environment, cwd: string): Host {
  const pluginHome = inherited.OUROBOROS_PLUGIN_HOME || undefined;
  const workdir = inherited.OUROBOROS_PLUGIN_WORKDIR || cwd;
  const env = pluginHome
    ? withoutVariables(inherited, projectVariables(inherited, workdir))
    : inherited;
  const userHome = env.HOME || homedir();
  const defaults = defaultTrustPaths(userHome);
  const place = (override: string | undefined, fallback: string): string =>
    override ? resolveUserPath(override, { workdir, userHome }) : fallback;
  return {
    hosted: pluginHome !== undefined,
    env,
    userHome,
    workdir,
    pluginHome,
    outputDir: place(
      env.OUROBOROS_PLUGIN_OUTPUT_DIR,
      join(workdir, '.ouroboros', 'plugin-artifacts', plugin),
    ),
    stateDir: join(userHome, '.ouroboros', 'plugin-state', plugin),
    lockfile: place(env.OUROBOROS_PLUGIN_LOCKFILE, defaults.lockfile),
    trustRoot: place(env.OUROBOROS_PLUGIN_TRUST_ROOT, defaults.trustRoot),
  };
}

export function defaultTrustPaths(userHome: string): TrustPaths {
  return {
    lockfile: join(userHome, '.ouroboros', 'plugins.lock'),
    trustRoot: join(userHome, '.ouroboros', 'trust'),
  };
}

/** A path as the user meant it. Shells leave the `~` of `--out=~/x` to us. */
export function resolveUserPath(
  path: string,
  { workdir, userHome }: Pick<Host, 'workdir' | 'userHome'>,
): string {
  return path === '~' || path.startsWith('~/')
    ? join(userHome, path.slice(1))
    : resolve(workdir, path);
}

/** The shortest spelling of an absolute path that works in the user's folder. */
export function displayPath(path: string, { workdir }: Pick<Host, 'workdir'>): string {
  if (path === workdir) return '.';
  return path.startsWith(`${workdir}/`) && path[workdir.length + 1] !== '-'
    ? path.slice(workdir.length + 1)
    : path;
}
