import { describe, expect, it } from 'vitest';
import { analyseCommand, analyseScript } from '../index.ts';

const removals = (script: string) =>
  analyseScript(script, 'tidy.sh').effects.filter(({ kind }) => kind === 'destructive');
const beds = (amount: number) => Array.from({ length: amount }, (_, bed) => `rm -rf ~/bed-${bed}`);

describe('evidence', () => {
  it.each(['\n', '; '])('has each distinct target, with %j between them', (separator) => {
    const commands = [...beds(3), 'rm -rf ~/Documents'];
    const found = removals(commands.join(separator));
    expect(found.map(({ snippet }) => snippet)).toEqual(commands);
    expect(found.filter(({ more }) => more !== undefined)).toEqual([]);
  });

  it('is not crowded out by repeats', () => {
    const found = removals(`${'rm -rf ~/bed\n'.repeat(200)}rm -rf ~/Documents`);
    expect(found.map(({ line, more }) => [line, more])).toEqual([
      [1, undefined],
      [201, undefined],
    ]);
  });

  it('says how many lines are past the limit', () => {
    const found = removals(beds(58).join('\n'));
    expect(found.map(({ more }) => more)).toEqual([...Array(49).fill(undefined), 8]);
  });

  it('says so too where what is past the limit shares a listed line', () => {
    expect(removals(beds(58).join('; ')).at(-1)?.more).toBe(0);
  });

  it('counts a line once, though two rules leave it out', () => {
    const script = beds(58).map((line, bed) => `${line}; rsync --delete new/ bed-${bed}/`);
    const found = removals(script.join('\n'));
    expect(new Set(found.map(({ rule }) => rule)).size).toBe(2);
    expect(found.reduce((sum, { more = 0 }) => sum + more, 0)).toBe(8);
  });

  it('has a long line in full, masked, and tells apart two that start alike', () => {
    const start = `rm -rf ${'~/garden/beds '.repeat(20)}`;
    const token = `ghp_${'a1B2'.repeat(9)}`;
    const [first, second] = removals(`${start}~/Documents; ${start}~/${token}`);
    expect(first?.snippet).toMatch(/^.{159}…$/);
    expect(first?.fullText).toBe(`${start}~/Documents`);
    expect(second?.fullText).toContain(start);
    expect(second?.fullText).not.toContain(token);
  });

  it.each([
    ['white space', `rm -rf ~/a${' '.repeat(9000)}~/Documents`],
    ['words', `rm -rf ${'~/beds '.repeat(400)}~/Documents`],
  ])('ends in an ellipsis where %s push the end out of sight', (_, line) => {
    const [found] = removals(line);
    expect(found?.fullText ?? found?.snippet).toMatch(/…$/);
  });
});

describe('a host', () => {
  it.each([
    ['git config user.email fern@garden.io', []],
    ['git commit -m "fern@garden.io: water less"', []],
    [`python -c "import smtplib; smtplib.SMTP('fern@garden.io')"`, []],
    ['git clone git@garden.io:beds/plan.git', ['garden.io']],
    ['scp plan.txt fern@garden.io:', ['garden.io']],
    ['ssh fern@garden.io uptime', ['garden.io']],
    ['curl https://fern@garden.io/plan', ['garden.io']],
  ])('of %s is %j', (command, hosts) => {
    expect(analyseCommand(command).hosts.map(({ name }) => name)).toEqual(hosts);
  });
});
