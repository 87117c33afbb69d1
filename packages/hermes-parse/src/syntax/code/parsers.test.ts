import { describe, expect, it } from 'vitest';
import { calledNames } from '../../../test/effects/calls.ts';
import { parseJavaScript } from '../javascript/parse-javascript.ts';
import { parsePython } from '../python/parse-python.ts';

describe('Python', () => {
  it.each([
    ['a.b(c(1), key=d())', 'b c d'],
    ['def f(x: int = g(), *, y) -> h(): return i(x)', 'g h i'],
    ['class A(Base): pass', ''],
    ['if (x): a()\nelif not b(): c()', 'a b c'],
    ['x = a\n(b)', ''],
    ['x = (a\n(b))', 'a'],
    ['f"{a()!r:>{b()}} {{c()}} {d["e"]()} {f("#")}"', 'a b f'],
    ['"a()" # b()\n"""\nc()\n"""; d()', 'd'],
    ["r'\\'' + a()", 'a'],
    ['[a(x) for x, y in b() if c(y)]', 'a b c'],
    ['key = lambda x, y=a(): b(x)', 'a b'],
    ['@a(b())\nasync def f():\n  async with c() as x, d(): await e()', 'a b c d e'],
    ['match a():\n  case [x] if b(): c()', 'a b c'],
    ['x[a():, ::b()] += c()', 'a b c'],
    ['# note\ra()', 'a'],
  ])('%j calls %j', (source, names) => {
    const program = parsePython(source);
    expect(calledNames(program).join(' ')).toBe(names);
    expect(program.errorAt).toBeUndefined();
  });

  it.each(['a(', 'a())', 'x = "b\na()', 'x y a()', '$ a()', 'x = = a()'])(
    'notices the error in %j, and still finds the call',
    (source) => {
      const program = parsePython(source);
      expect(calledNames(program)).toEqual(['a']);
      expect(program.errorAt).toBeDefined();
    },
  );
});

describe('JavaScript', () => {
  it.each([
    ['new A(b?.c(), ...d())', 'A c d'],
    ['function f(x = a()) { return (b()) }', 'a b'],
    ['class A extends b() { fetch(url) { c() } }', 'b c'],
    ['({ async fetch(): Promise<void> {}, open(path: string): void {} })', ''],
    ['x = y / a() / 2', 'a'],
    ['x = /"[/]\\/b()/g.test(a())', 'a test'],
    ['if (x) /"/.test(a())', 'a test'],
    ['`b() ${a(`${c()}`)} \\${d()}`', 'a c'],
    ['/* b() */ a() // c()', 'a'],
    ['const x: Map<string, B> = a<B>(y as C)!', 'a'],
    ['x ? a() : b()', 'a b'],
    ['switch (x) { case 1: return /"/.test(a()) }', 'a test'],
    ['for (const x of a()) { of(x) }', 'a of'],
    ['switch (x) { case a(): b() }', 'a b'],
    ["x = <p title={a()}>it's b() <br /> {c()}</p>; d()", 'a c d'],
  ])('%j calls %j', (source, names) => {
    const program = parseJavaScript(source);
    expect(calledNames(program).join(' ')).toBe(names);
    expect(program.errorAt).toBeUndefined();
  });

  it.each(['a(', 'a() }', 'x = "b\na()', '`${a()}'])(
    'notices the error in %j, and still finds the call',
    (source) => {
      const program = parseJavaScript(source);
      expect(calledNames(program)).toEqual(['a']);
      expect(program.errorAt).toBeDefined();
    },
  );
});
