import { isUtf8 } from 'node:buffer';

// A file's name is any bytes, and our records are text. No two names share a spelling.

const ESCAPE = /\\x([\da-f]{2})/g;

/** A name or path as text, with `\xe9` for each byte that cannot stand for itself. */
export function spell(name: string | Buffer): string {
  const isText = typeof name === 'string' || isUtf8(name);
  return name
    .toString(isText ? 'utf8' : 'latin1')
    .replace(ESCAPE, '\\x5cx$1')
    .replace(/[\x80-\xff]/g, (byte) => (isText ? byte : `\\x${byte.charCodeAt(0).toString(16)}`));
}

/** What the file system takes for a spelled path. */
export function onDisk(path: string): string | Buffer {
  if (!path.includes('\\x')) return path;
  const parts = path.split(ESCAPE);
  return Buffer.concat(parts.map((part, at) => Buffer.from(part, at % 2 ? 'hex' : 'utf8')));
}
