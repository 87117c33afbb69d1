import { basename, dirname, join, resolve } from 'node:path';
import type { GuardedReader } from '../files/guarded-reader.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A whole Hermes home, with its own configuration, skills, plugins and jobs. */
export interface Profile {
  name: string;
  /** Absolute. */
  folder: string;
}

/** The name of a home itself, beside those under its `profiles/`. */
export const DEFAULT_PROFILE = 'default';

/**
 * The user's Hermes home: `HERMES_HOME`, else the platform's usual place. A leading `~` is
 * `userHome`, and a relative path starts at `workdir`, by default this process's folder.
 */
export function defaultHermesHome(
  { env, userHome, workdir = '.' }: { env: Environment; userHome: string; workdir?: string },
  platform: NodeJS.Platform = process.platform,
): string {
  const chosen = env['HERMES_HOME']?.trim();
  if (chosen)
    return resolve(
      workdir,
      chosen.replace(/^~(?=\/|$)/, () => userHome),
    );
  if (platform !== 'win32') return join(userHome, '.hermes');
  return join(env['LOCALAPPDATA']?.trim() || join(userHome, 'AppData', 'Local'), 'hermes');
}

/** The home itself, then its named profiles in order. */
export function listProfiles(reader: GuardedReader, home: string): Profile[] {
  const parent = join(home, 'profiles');
  const named = (reader.list(parent) ?? [])
    .map(({ name }) => ({ name, folder: join(parent, name) }))
    .filter(({ name, folder }) => isProfileName(name) && reader.isFolder(folder));
  return [{ name: DEFAULT_PROFILE, folder: home }, ...named];
}

/** A profile is a whole home at `ROOT/profiles/NAME`. */
export function splitHome(home: string): { root: string; profile: string } {
  return basename(dirname(home)) === 'profiles'
    ? { root: dirname(dirname(home)), profile: basename(home) }
    : { root: home, profile: DEFAULT_PROFILE };
}

/** The profile that a plain `hermes` starts in. It may name one that no longer exists. */
export function readActiveProfile(reader: GuardedReader, home: string): string {
  const file = reader.readText(join(home, 'active_profile'));
  const name = file.ok ? file.text.trim().toLowerCase() : '';
  return isProfileName(name) ? name : DEFAULT_PROFILE;
}

function isProfileName(name: string): boolean {
  return name !== DEFAULT_PROFILE && /^[a-z0-9][a-z0-9_-]{0,63}$/.test(name);
}
