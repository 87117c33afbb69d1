import { existsSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';
import {
  isCredential,
  isInsideAny,
  isInWorkspace,
  isSetting,
  type Places,
  scopeOfHomePath,
} from '../places.ts';
import { POLICY_NAME } from '../../system/policy-files.ts';
import { isInside, realPath } from '../../system/real-path.ts';
import { type Denial, denial, type Ruling } from '../../terms/verdict.ts';

type Objection = Extract<Ruling, { denial: Denial }>;

/** Why a path may not be read, if so. */
export function readingDenial(path: string, places: Places): Denial | undefined {
  return readingRulings(path, places)[0]?.denial;
}

export function readingRulings(path: string, places: Places): Objection[] {
  if (isCredential(path, places)) return [credentialRefusal(path)];
  const isReadable = isInWorkspace(path, places) || isInsideAny(path, places.reference);
  return isReadable ? [] : [outside(path, 'filesystem:read', places)];
}

/** A search reads all below its folder, except what is hidden. */
export function searchingRulings(folder: string, places: Places): Ruling[] {
  return places.credentials
    .filter((file) => isInside(file, folder) && !/(?:^|\/)\./.test(relative(folder, file)))
    .map(credentialRefusal);
}

export function writingRulings(path: string, places: Places): Ruling[] {
  if (isSetting(path, places) || isInsideAny(path, places.programs)) return [settingRefusal(path)];
  if (POLICY_NAME.test(basename(path)) || places.policies?.includes(path))
    return [policyRefusal(path)];
  const scope = scopeOfHomePath(path, places);
  if (scope) return [{ kind: 'needs', scope }];
  return isInWorkspace(path, places) ? [] : [outside(path, 'filesystem:write', places)];
}

/** With no sandbox to put the reviewed files in their place, installed ones must not be run. */
export function namesakeRulings(path: string, places: Places): Ruling[] {
  if (!places.reviewed || places.isConfined) return [];
  const installed = ['skills', 'scripts'].map((name) => realPath(join(places.home, name)));
  const why = `is not what was reviewed. The reviewed files are in ${places.reviewed}.`;
  return isInsideAny(path, installed) ? [pathRefusal(path, why)] : [];
}

export function credentialRefusal(path: string): Objection {
  return pathRefusal(path, "holds Hermes's credentials, which no grant lets the agent read.");
}

export function settingRefusal(path: string): Objection {
  return pathRefusal(
    path,
    'belongs to Hermes or Ouroboros, and no grant lets the agent change it.',
  );
}

export function policyRefusal(path: string): Objection {
  return pathRefusal(path, 'is a policy, and no grant lets the agent change one.');
}

export function pathRefusal(path: string, why: string): Objection {
  return { kind: 'refused', denial: { ...denial('protected_path', `${path} ${why}`), path } };
}

function outside(path: string, scope: Scope, { userHome }: Places): Objection {
  const base = denial('outside_workspace', `${path} is outside the workspace.`);
  const folder = nearestFolder(path);
  // We never suggest opening the whole home, a top-level folder such as /etc, or a hidden one.
  const isOrdinary =
    dirname(folder) !== '/' && !folder.includes('/.') && !isInside(realPath(userHome), folder);
  return {
    kind: 'outside',
    denial: { ...base, scopes: [scope], path, ...(isOrdinary && { folder }) },
  };
}

function nearestFolder(path: string): string {
  return existsSync(`${path}/.`) ? path : nearestFolder(dirname(path));
}
