import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it, vi } from 'vitest';
import { LIMITS } from '../limits.ts';
import { diskSource } from './disk-source.ts';
import { GuardedReader } from './guarded-reader.ts';
import { memorySource } from './memory-source.ts';

/** A reader that shows which files were really opened. */
function watched(root: string) {
  const read = vi.fn<(path: string) => Uint8Array>((path) => diskSource.read(path));
  return { read, reader: new GuardedReader(root, { ...diskSource, read }) };
}

describe('a guarded reader', () => {
  it('records what it read, and takes a missing file for no fault', () => {
    const reader = new GuardedReader('/', memorySource({ b: 'two', a: 'one' }));
    expect(reader.readText('/b')).toMatchObject({ ok: true, text: 'two' });
    expect(reader.readText('/gone')).toMatchObject({ ok: false, code: 'file_missing' });
    reader.readBytes('/a');
    expect(reader.filesRead).toEqual(['/a', '/b']);
    expect(reader.diagnostics).toEqual([]);
  });

  it.each(['.env', '.env.local', '.ENV', 'auth.json'])('never opens %s, by any name', (name) => {
    const root = scratch({ [name]: 'KEY=1' });
    for (const alias of ['notes.md', '.env.example']) symlinkSync(name, join(root, alias));
    const { reader, read } = watched(root);
    for (const path of [name, 'notes.md', '.env.example']) {
      expect(reader.readText(join(root, path))).toMatchObject({ code: 'secret_file' });
    }
    expect(read).not.toHaveBeenCalled();
  });

  it.each(['.env.example', '.env.local.sample', '.env.template', '.envrc'])('reads %s', (name) => {
    const reader = new GuardedReader('/', memorySource({ [name]: 'KEY=' }));
    expect(reader.readText(`/${name}`).ok).toBe(true);
  });

  it('refuses a FIFO, a huge file and a link that leads out, all unopened', () => {
    const root = scratch({ 'tree/huge': '', 'tree-outside': 'private' });
    const within = join(root, 'tree');
    execFileSync('mkfifo', [join(within, 'pipe')]);
    truncateSync(join(within, 'huge'), LIMITS.fileBytes + 1);
    symlinkSync('../tree-outside', join(within, 'out'));
    const { reader, read } = watched(within);
    for (const name of ['pipe', 'huge', 'out']) reader.readBytes(join(within, name), { within });
    expect(reader.diagnostics).toMatchObject([
      { file: 'pipe', code: 'not_a_file' },
      { file: 'huge', code: 'file_too_large' },
      { file: 'out', code: 'link_leaves_tree' },
    ]);
    expect(read).not.toHaveBeenCalled();
  });

  it('turns a denied permission into one diagnostic', () => {
    const deny = () => {
      throw Object.assign(new Error('denied'), { code: 'EACCES' });
    };
    const reader = new GuardedReader('/', { stat: deny, list: deny, read: deny });
    expect([reader.stat('/a'), reader.list('/a')]).toEqual([undefined, undefined]);
    expect(reader.readText('/a')).toMatchObject({ code: 'unreadable' });
    expect(reader.diagnostics).toMatchObject([
      { file: 'a', severity: 'error', message: expect.stringContaining('EACCES') },
    ]);
  });
});
