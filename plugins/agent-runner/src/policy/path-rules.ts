import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import {
  isCredential,
  isInsideAny,
  isInWorkspace,
  isSetting,
  type Places,
  scopeOfHomePath,
} from './places.ts';
import { isInside, realPath } from './real-path.ts';
import type { Denial } from './verdict.ts';

/** Why a path may not be read, if so. */
export function readingDenial(path: string, places: Places): Denial | undefined {
  if (isCredential(path, places)) return credentialDenial(path);
  const isReadable = isInWorkspace(path, places) || isInsideAny(path, places.reference);
  return isReadable ? undefined : outside(path, 'filesystem:read');
}

/** A search reads all below its folder, except what is hidden. */
export function searchingDenial(folder: string, places: Places): Denial | undefined {
  const exposed = places.credentials.find(
    (file) => isInside(file, folder) && !/(?:^|\/)\./.test(relative(folder, file)),
  );
  return exposed === undefined ? undefined : credentialDenial(exposed);
}

/** Why a path may not be written, or the further scope that writing it needs. */
export function writingRule(path: string, places: Places): Denial | Scope | undefined {
  if (isSetting(path, places) || isInsideAny(path, places.programs)) return settingDenial(path);
  const scope = scopeOfHomePath(path, places);
  if (scope) return scope;
  return isInWorkspace(path, places) ? undefined : outside(path, 'filesystem:write');
}

/** With no sandbox to put the reviewed files in their place, installed ones must not be run. */
export function namesakeDenial(path: string, places: Places): Denial | undefined {
  if (!places.reviewed || places.isConfined) return undefined;
  const installed = ['skills', 'scripts'].map((name) => realPath(join(places.home, name)));
  if (!isInsideAny(path, installed)) return undefined;
  const message = `${path} is not what was reviewed. The reviewed files are in ${places.reviewed}.`;
  return { allowed: false, reason: 'protected_path', scopes: [], path, message };
}

export function credentialDenial(path: string): Denial {
  const message = `${path} holds Hermes's credentials, which no grant lets the agent read.`;
  return { allowed: false, reason: 'protected_path', scopes: [], path, message };
}

export function settingDenial(path: string): Denial {
  const message = `${path} belongs to Hermes or Ouroboros, and no grant lets the agent change it.`;
  return { allowed: false, reason: 'protected_path', scopes: [], path, message };
}

function outside(path: string, scope: Scope): Denial {
  const message = `${path} is outside the workspace.`;
  const folder = nearestFolder(path);
  const denial = {
    allowed: false,
    reason: 'outside_workspace',
    scopes: [scope],
    path,
    message,
  } satisfies Denial;
  // We never suggest opening a top-level folder such as /etc, or a hidden one such as ~/.ssh.
  return dirname(folder) === '/' || folder.includes('/.') ? denial : { ...denial, folder };
}

function nearestFolder(path: string): string {
  return existsSync(`${path}/.`) ? path : nearestFolder(dirname(path));
}
