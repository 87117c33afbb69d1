import { scratch } from '@ouroboros-hermes/testkit';
import { describe, expect, it } from 'vitest';
import { diskSource } from './disk-source.ts';
import { memorySource } from './memory-source.ts';

const FILES = { 'skills/sow/SKILL.md': 'Sow thinly.', 'config.yaml': '' };

describe.each([
  ['memory', () => ({ source: memorySource(FILES), root: '' })],
  ['disk', () => ({ source: diskSource, root: scratch(FILES) })],
])('a %s source', (_name, open) => {
  it('lists, describes and reads', () => {
    const { source, root } = open();
    expect(source.list(`${root}/skills`)).toEqual([{ name: 'sow', kind: 'directory' }]);
    expect(source.stat(`${root}/config.yaml`)).toMatchObject({ kind: 'file', size: 0 });
    expect(new TextDecoder().decode(source.read(`${root}/skills/sow/SKILL.md`))).toBe(
      'Sow thinly.',
    );
  });

  it('tells a missing path', () => {
    const { source, root } = open();
    expect(source.stat(`${root}/config.yaml/below`)).toBeUndefined();
    expect(() => source.read(`${root}/gone`)).toThrow(expect.objectContaining({ code: 'ENOENT' }));
  });
});
