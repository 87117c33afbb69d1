import { appendFileSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chainProblem } from '../../report/session-audit.ts';
import { readChain } from './chain.ts';
import { readLog, SessionLog } from './log.ts';

function written(...names: string[]): string {
  const path = join(scratch(), 'log.jsonl');
  const log = new SessionLog(path);
  for (const name of names) log.append({ type: 'variable_passed', name });
  log.close();
  return path;
}

const linesOf = (path: string) => readFileSync(path, 'utf8').split(/(?<=\n)/);

test('records are numbered and chained', () => {
  const { records, brokenAt, torn, head } = readLog(written('a', 'b'));
  expect(records).toMatchObject([
    { sequence: 1, name: 'a', previous: '0'.repeat(64) },
    { sequence: 2, name: 'b', previous: records[0]!.hash },
  ]);
  expect({ brokenAt, torn, hash: head.hash }).toEqual({
    brokenAt: undefined,
    torn: '',
    hash: records[1]!.hash,
  });
});

test('a change to any character before the last line breaks the chain', () => {
  const lines = linesOf(written('a', 'b', 'c'));
  const text = lines.join('');
  fc.assert(
    fc.property(fc.nat(text.length - lines[2]!.length - 2), (at) => {
      const changed = text.slice(0, at) + (text[at] === '7' ? '8' : '7') + text.slice(at + 1);
      expect(readChain(changed).brokenAt).toBeDefined();
    }),
  );
});

test.each([
  ['removed', [0, 2], 2],
  ['swapped', [1, 0, 2], 1],
  ['repeated', [0, 1, 1, 2], 3],
])('a line that was %s is found', (_name, order, line) => {
  const lines = linesOf(written('a', 'b', 'c'));
  expect(readChain(order.map((index) => lines[index]).join('')).brokenAt).toBe(line);
});

test('wherever the last line is torn, the log is readable and takes more records', () => {
  const [, last] = linesOf(written('a', 'é✓'));
  for (let lost = 1; lost < Buffer.byteLength(last!); lost++) {
    const path = written('a', 'é✓');
    truncateSync(path, readFileSync(path).length - lost);
    const before = readFileSync(path);
    expect(readLog(path)).toMatchObject({ records: [{ name: 'a' }], brokenAt: undefined });

    new SessionLog(path).append({ type: 'variable_passed', name: 'c' });

    const { records, brokenAt } = readLog(path);
    expect(records.map(({ type }) => type)).toEqual([
      'variable_passed',
      'log_repaired',
      'variable_passed',
    ]);
    expect(brokenAt).toBeUndefined();
    expect(readFileSync(path).subarray(0, before.length).equals(before)).toBe(true);
  }
});

test('a repair vouches only for the bytes that it found', () => {
  const path = written('a');
  appendFileSync(path, '{"half');
  new SessionLog(path).close();
  expect(readChain(readFileSync(path, 'utf8').replace('half', 'more')).brokenAt).toBe(2);
});

test("a log whose end was cut off is caught by the ledger's hash", () => {
  const path = written('a', 'b', 'c');
  const whole = readLog(path);
  const shortened = readChain(linesOf(path).slice(0, 2).join(''));
  expect(chainProblem(whole, [whole.head])).toBeNull();
  expect(chainProblem(shortened, [whole.head])).toContain('Record 3');
});
