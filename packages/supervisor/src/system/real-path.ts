import { lstatSync, readlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';

const MOST_LINKS = 40;

/**
 * Where an absolute path leads, as the kernel would walk it: a link is followed before the `..`
 * after it, and a link to a file that does not exist yet is followed too.
 */
export function realPath(path: string): string {
  const ahead = path.split('/');
  let place = '/';
  let links = 0;
  for (let part = ahead.shift(); part !== undefined; part = ahead.shift()) {
    const next = part === '..' ? dirname(place) : join(place, part);
    const target = links < MOST_LINKS ? linkTarget(next) : undefined;
    if (target === undefined) {
      place = next;
      continue;
    }
    links++;
    if (target.startsWith('/')) place = '/';
    ahead.unshift(...target.split('/'));
  }
  return place;
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? '/' : `${folder}/`);
}

function linkTarget(path: string): string | undefined {
  try {
    const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? readlinkSync(path) : undefined;
  } catch {
    return undefined;
  }
}
