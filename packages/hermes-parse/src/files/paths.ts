import { relative, sep } from 'node:path';

const EXAMPLE_ENDING = /\.(?:example|sample|template)$/;
const SURROGATE = /[\uD800-\uDFFF]/;

/** Whether the file's name says that it holds credentials. */
export function isSecretFile(path: string): boolean {
  const name = path.slice(path.lastIndexOf(sep) + 1).toLowerCase();
  if (name === '.env' || name === 'auth.json') return true;
  return name.startsWith('.env.') && !EXAMPLE_ENDING.test(name);
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normalised. */
export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Like `isWithin`, but git's own files, which can hold a token, are out of bounds. */
export function isInTree(folder: string, path: string): boolean {
  if (!isWithin(folder, path)) return false;
  return !path.includes('.git') || !path.slice(folder.length).split(sep).includes('.git');
}

/** Node's `relative` for absolute, normalised paths, without its cost where one lies in the other. */
export function relativeTo(folder: string, path: string): string {
  return path.startsWith(folder + sep) ? path.slice(folder.length + 1) : relative(folder, path);
}

/** Node's `join` for a normalised folder and a path below it, at a fraction of its cost. */
export function below(folder: string, path: string): string {
  return folder.endsWith(sep) ? folder + path : folder + sep + path;
}

export function withSlashes(path: string): string {
  return sep === '/' ? path : path.replaceAll(sep, '/');
}

/** By code point, as Python sorts, and the same in every locale. */
export function compareText(left: string, right: string): number {
  // Only a surrogate pair sorts otherwise by JavaScript's own, much faster, comparison.
  if (!SURROGATE.test(left) && !SURROGATE.test(right))
    return left < right ? -1 : Number(left > right);
  let index = 0;
  while (index < left.length && left[index] === right[index]) index++;
  return (left.codePointAt(index) ?? -1) - (right.codePointAt(index) ?? -1);
}

/** Whether the path passes through a folder of one of these names. */
export function passesThrough(path: string, names: ReadonlySet<string>): boolean {
  return withSlashes(path)
    .split('/')
    .some((part) => names.has(part));
}
