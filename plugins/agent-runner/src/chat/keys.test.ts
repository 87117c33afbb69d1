import { expect, test } from 'vitest';
import { KeyReader } from './keys.ts';

test.each(['\u001d', '\u001a', '\u001b[93;5u', '\u001b[93;133u', '\u001b[27;5;93~'])(
  '%j detaches, after what was typed before it',
  (key) => {
    expect(new KeyReader().read(`héllo${key}rest`)).toEqual({ typed: 'héllo', detaches: true });
  },
);

test('a pasted detach key is text, wherever the paste is cut', () => {
  const paste = '\u001b[200~a\u001db\u001b[201~';
  for (let cut = 0; cut <= paste.length; cut++) {
    const keys = new KeyReader();
    const parts = [keys.read(paste.slice(0, cut)), keys.read(paste.slice(cut))];
    expect(parts.map(({ typed }) => typed).join('')).toBe(paste);
    expect(keys.read('\u001d').detaches).toBe(true);
  }
});
