import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readTree, scratch, writeTree } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { author, draft } from '../../test/sample-plugin.ts';
import { assertOutside } from './destination.ts';
import { isHandoffFolder } from './handoff-folder.ts';
import { readHandoff } from './read-handoff.ts';
import { writeReport } from './report.ts';
import { writeHandoff } from './write-handoff.ts';

const write = (folder: string, files: Record<string, string>) =>
  writeHandoff(
    folder,
    draft,
    Object.entries(files).map(([path, content]) => ({
      path,
      content,
      description: '',
      private: path.startsWith('source/'),
    })),
    author,
  );
const failure = (code: string, message = '') =>
  expect.objectContaining({ code, message: expect.stringContaining(message) });

describe('a handoff', () => {
  it("does not replace another plugin's", () => {
    const out = scratch();
    write(out, { 'report.md': 'one' });
    const before = readTree(out);
    expect(() => writeHandoff(out, draft, [], { ...author, name: 'other' })).toThrow(
      failure('output_not_ours', author.name),
    );
    expect(readTree(out)).toEqual(before);
  });

  it('lists its artifacts, masks its own text and keeps private files private', () => {
    const out = join(scratch(), 'new/out');
    write(out, { 'report.md': 'one', 'source/sk_name.md': 'sk_live1' });
    expect(readHandoff(out)).toMatchObject({
      goal: 'Water with [masked].',
      files_written: ['report.md', 'source/sk_name.md', 'handoff.json'],
      artifacts: [
        { sha256: '7692c3ad3540bb803c020b3aee66cd8887123234ea0c6e7143c0add73ff431ed' },
        { private: true },
      ],
    });
    expect(readFileSync(join(out, 'source/sk_name.md'), 'utf8')).toBe('sk_live1');
    expect(statSync(join(out, 'source/sk_name.md')).mode & 0o777).toBe(0o600);
    expect([isHandoffFolder(out), isHandoffFolder(scratch({ 'handoff.json': '{}' }))]).toEqual([
      true,
      false,
    ]);
  });

  it('replaces an earlier one, and leaves other files be', () => {
    const out = scratch({ 'notes.txt': 'mine' });
    write(out, { 'report.md': 'one', 'source/old/a.md': 'old' });
    write(out, { 'report.md': 'two' });
    expect(readdirSync(out)).toEqual(['handoff.json', 'notes.txt', 'report.md']);
    expect(readTree(out)).toMatchObject({ 'notes.txt': 'mine', 'report.md': 'two' });
  });

  it.each(['report.md', 'handoff.json', 'source'])("never replaces someone else's %s", (name) => {
    const out = scratch({ [name]: 'mine' });
    expect(() => write(out, { 'report.md': 'one', 'source/a.md': 'a' })).toThrow(
      failure('output_not_ours', name),
    );
    expect(readTree(out)).toEqual({ [name]: 'mine' });
  });

  it('never replaces a file that was edited since', () => {
    const out = scratch();
    write(out, { 'review.md': '[ ] shell' });
    writeTree(out, { 'review.md': '[x] shell' });
    expect(() => write(out, { 'review.md': '[ ] shell' })).toThrow(
      failure('output_not_ours', 'was edited'),
    );
  });

  it('names a damaged handoff.json as the cause, not the files that it listed', () => {
    const out = scratch();
    const handoff = write(out, { 'report.md': 'one' });
    writeTree(out, { 'handoff.json': JSON.stringify({ ...handoff, goal: null }) });
    expect(() => write(out, { 'report.md': 'two' })).toThrow(/handoff\.json is damaged.*goal/);
  });

  it('neither writes nor removes through a link or a forged path', () => {
    const root = scratch({ 'elsewhere/a.md': 'a' });
    const out = join(root, 'out');
    const [entry] = write(out, { 'a.md': 'a' }).artifacts;
    const forged = ['../elsewhere/a.md', 'source/a.md'].map((path) => ({ ...entry, path }));
    writeTree(out, { 'handoff.json': JSON.stringify({ ...readHandoff(out), artifacts: forged }) });
    symlinkSync('../elsewhere', join(out, 'source'));
    expect(() => write(out, { 'source/b.md': 'b' })).toThrow(failure('output_not_ours'));
    write(out, {});
    expect(readTree(join(root, 'elsewhere'))).toEqual({ 'a.md': 'a' });
  });

  it.each([
    ['while writing', { ['x'.repeat(300)]: 'too long a name' }],
    ['while swapping', { taken: 'a folder is here' }],
  ])('leaves the earlier one whole when it fails %s', (_when, extra) => {
    const out = scratch({ 'taken/mine.txt': 'mine' });
    write(out, { 'report.md': 'one', 'source/a.md': 'a' });
    const before = [readTree(out), readdirSync(out)];
    expect(() => write(out, { 'report.md': 'two', 'more/b.md': 'b', ...extra })).toThrow(
      failure('write_failed'),
    );
    expect([readTree(out), readdirSync(out)]).toEqual(before);
  });

  it('is read with unknown keys, but not from a newer major version', () => {
    const out = scratch();
    const handoff = write(out, {});
    writeTree(out, {
      'handoff.json': `\ufeff${JSON.stringify({ ...handoff, schema_version: '1.7', later: 1 })}`,
    });
    expect(readHandoff(out).kind).toBe('bed');
    writeTree(out, {
      'handoff.json': JSON.stringify({ schema_version: '2.0', generator: 'garden-tools' }),
    });
    expect(() => readHandoff(out)).toThrow(failure('newer_format', 'Upgrade garden-tools'));
    expect(() => write(out, {})).toThrow(failure('newer_format'));
  });
});

describe('a report', () => {
  it.each([
    '<!-- generator: garden-tools -->',
    '{\n  "schema_version": "1.0",\n  "generator": "garden-tools"',
  ])('replaces one signed %j', (signed) => {
    const root = scratch({ report: signed });
    writeReport({ path: join(root, 'report'), content: 'new' }, author);
    expect(readTree(root)).toEqual({ report: 'new' });
  });

  it.each(['# My notes', '<!-- generator: garden-tools-pro -->'])('never replaces %j', (text) => {
    const root = scratch({ report: text });
    expect(() => writeReport({ path: join(root, 'report'), content: 'new' }, author)).toThrow(
      failure('output_not_ours'),
    );
    expect(readTree(root)).toEqual({ report: text });
  });
});

it('sees a protected folder behind a link, and not in a namesake', () => {
  const root = scratch();
  mkdirSync(join(root, 'home'));
  symlinkSync('home', join(root, 'alias'));
  const folders = [{ path: join(root, 'home'), description: 'the home' }];
  expect(() => assertOutside(join(root, 'alias/new/out'), folders)).toThrow(
    failure('output_protected'),
  );
  expect(() => assertOutside(join(root, 'home-2'), folders)).not.toThrow();
});
