import { mkdirSync } from 'node:fs';
import { userInfo } from 'node:os';
import { delimiter, dirname, isAbsolute, join, relative } from 'node:path';
import { sha256 } from '@ouroboros-hermes/core/hash';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import { defaultHermesHome, splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { MIXED_SETTINGS } from '@ouroboros-hermes/hermes-parse/scopes/credential-files';
import { isInsideAny, isInWorkspace, isSetting, type Places, scopeOfHomePath } from '../places.ts';
import { isInside, realPath } from '../../system/real-path.ts';
import { fileText } from '../../system/files.ts';
import { worktreeMounts } from './linked-worktree.ts';
import { type Confinement, type Mount, mountOver } from '../../sandbox/confinement.ts';
import { toolSettingsIn } from './tool-settings.ts';
import { toolchainsIn } from './toolchains.ts';
import { credentialsIn, withoutLogins } from './user-credentials.ts';

interface Surroundings {
  places: Places;
  scopes: readonly Scope[];
  userHome: string;
  ambient: Environment;
  /** Hermes's Python, which `execute_code` runs, and the programs behind its file tools. */
  interpreters: readonly string[];
  /** Sockets that the user passed by name, such as the ssh agent's. */
  sockets: readonly string[];
  ports: readonly number[];
  /** Shows the user's home by an allow-list. */
  isStrict?: boolean;
  /** Holds each workspace's package caches, from one session to the next. */
  cachesFolder: string;
}

/** Programs and packages that Hermes installs for itself, in a profile's home or for all. */
const HOME_PROGRAMS = ['bin', 'node', 'lsp', 'tools', 'installs'];

export function confinementOf(surroundings: Surroundings): Confinement {
  const { places, ambient, userHome, ports } = surroundings;
  const caches = cachesOf(surroundings);
  const settings = MIXED_SETTINGS.map((name) => join(userHome, name));
  // A command could plant a program in a part of the workspace that is on PATH.
  const isSafe = (folder: string): boolean =>
    /^(?:\/usr)?\/bin$/.test(folder) || !isInWorkspace(realPath(folder), places);
  return {
    mounts: [...layoutOf(surroundings), { path: caches, access: 'write' }],
    rewritten: settings.map((path) => [path, withoutLogins(fileText(path))]),
    caches,
    ports,
    searchPath: (ambient.PATH ?? '').split(delimiter).filter(isSafe).join(delimiter),
    userHome,
  };
}

/** A run that may not write leaves nothing behind, so its caches end with it. */
function cachesOf({ places, scopes, cachesFolder }: Surroundings): string {
  const path = scopes.includes('filesystem:write')
    ? join(cachesFolder, sha256(places.workspace[0] ?? '').slice(0, 16))
    : join(places.temporary, 'caches');
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return realPath(path);
}

function layoutOf(surroundings: Surroundings): Mount[] {
  const { places, scopes, userHome, ambient, interpreters, sockets } = surroundings;
  const all = (access: Mount['access'], paths: readonly string[]): Mount[] =>
    paths.map((path) => ({ path: realPath(path), access }));
  const runtimeFolder = dirname(places.temporary);
  // Other programs keep their sockets here, and so do other sessions.
  const shared = ['/tmp', '/var/tmp', '/run', dirname(runtimeFolder)].map(realPath);
  const needed = [
    userHome,
    '/etc/resolv.conf',
    '/run/current-system',
    ...(ambient.PATH ?? '').split(delimiter).filter(isAbsolute),
  ]
    .map(realPath)
    .filter((path) => isInsideAny(dirname(path), shared) && !isInWorkspace(path, places));
  const workspace = places.workspace.filter(
    (folder) => isInWorkspace(folder, places) && !isSetting(folder, places),
  );
  const hermesHomes = [defaultHermesHome({ env: ambient, userHome }), join(userHome, '.hermes')];
  // ssh looks in the account's home, whatever HOME says.
  const homes = [...new Set([userHome, accountHome() ?? userHome])];
  // A container may give its user no home of their own.
  const hiddenHomes = homes.filter((home) => surroundings.isStrict && realPath(home) !== '/');

  const mounts: Mount[] = [
    ...all('scratch', shared),
    { path: realPath('/tmp'), access: 'write', source: places.temporary },
    ...all('read', needed),
    ...all('hidden', hiddenHomes),
    ...all(
      'hidden',
      homes.flatMap((home) => credentialsIn(home, scopes).withheld),
    ),
    ...all('read', places.reference),
    ...[places.root, places.home].flatMap((home) =>
      all(
        'read',
        HOME_PROGRAMS.map((name) => join(home, name)),
      ),
    ),
    ...linkedSkills(places),
    ...workspace.flatMap((folder) => worktreeMounts(folder, workspaceAccess(folder, surroundings))),
    ...workspace.map((path) => ({ path, access: workspaceAccess(path, surroundings) })),
    ...all('read', [...places.programs, ...interpreters, process.execPath, ...sockets]),
    // Whole folders, since a mask on one file is lost when Hermes replaces that file.
    ...all('hidden', [
      places.root,
      places.home,
      ...hermesHomes.map((home) => splitHome(home).root),
      join(userHome, '.ouroboros'),
      runtimeFolder,
    ]),
    ...reviewedMounts(places),
    { path: places.temporary, access: 'write' },
  ];
  for (const home of hiddenHomes) mounts.push(...allowListed(home, mounts, surroundings));
  const isShown = (path: string): boolean => {
    const { access: seen, source } = mountOver(path, mounts) ?? { access: 'read' };
    return (seen === 'read' || seen === 'write') && source === undefined;
  };
  const foreignSockets = listeningSockets().filter(
    (path) => !sockets.map(realPath).includes(path) && !isInsideAny(path, [places.temporary]),
  );
  const exposed = [...places.credentials, ...places.records, ...foreignSockets].filter(isShown);
  const policies = (places.policies ?? [])
    .filter((path) => mountOver(path, mounts)?.access === 'write' && isShown(path))
    .map((path): Mount => ({ path, access: 'read', isOptional: true }));
  return [...mounts, ...policies, ...all('hidden', exposed)];
}

/** What is shown of a hidden home: its toolchains, and the credentials that the grant brings. */
function allowListed(
  home: string,
  layout: readonly Mount[],
  { ambient, scopes, places }: Surroundings,
): Mount[] {
  const real = realPath(home);
  const inHome = (path: string): string =>
    isInside(path, real) ? join(home, relative(real, path)) : path;
  const shown: Mount[] = [];
  const isHiddenWithHome = (path: string): boolean => {
    const mount = mountOver(path, [...layout, ...shown]);
    return path !== real && mount?.path === real && mount.access === 'hidden';
  };
  const listed = [
    ...toolchainsIn(home, ambient),
    ...toolSettingsIn(home, places.workspace.map(inHome)),
    ...credentialsIn(home, scopes).brought,
  ];
  for (const each of listed.sort((a, b) => a.length - b.length)) {
    const [path, source] = [join(real, relative(home, each)), realPath(each)];
    if (!isHiddenWithHome(path) || isInside(real, source)) continue;
    if (isHiddenWithHome(source)) shown.push({ path: source, access: 'read' });
    // A link is hidden with the home, so what it leads to stands in its place.
    if (source !== path) shown.push({ path, access: 'read', source });
  }
  return shown;
}

/** Where the home's `skills` is a link, hiding the home would hide that link. */
function linkedSkills({ home }: Places): Mount[] {
  const path = join(home, 'skills');
  return realPath(path) === path ? [] : [{ path, access: 'read', source: realPath(path) }];
}

/** A skill may name its files by where Hermes installs them, so the reviewed ones stand there too. */
function reviewedMounts({ home, reviewed }: Places): Mount[] {
  if (reviewed === undefined) return [];
  return ['skills', 'scripts'].map((name) => ({
    path: join(home, name),
    access: 'read',
    source: join(reviewed, name),
  }));
}

function workspaceAccess(folder: string, { places, scopes }: Surroundings): Mount['access'] {
  const further = scopeOfHomePath(folder, places);
  if (scopes.includes('filesystem:write') && (!further || scopes.includes(further))) return 'write';
  return scopes.includes('filesystem:read') ? 'read' : 'hidden';
}

function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    // A container may run as a user that has no account.
    return undefined;
  }
}

/** A read-only mount does not stop a connection to a socket in it. */
function listeningSockets(): string[] {
  const paths = fileText('/proc/net/unix').match(/(?<= \d+ )\/.*$/gm) ?? [];
  return [...new Set(paths)].map(realPath);
}
