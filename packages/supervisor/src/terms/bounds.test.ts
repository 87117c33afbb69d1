import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grantOf } from '../../test/records.ts';
import { defaultSettings } from '../launch/base-settings.ts';
import { ALL_SCOPES, isGranted, isToolListed, matchesTool } from './grant.ts';
import { isHostListed } from './hosts.ts';
import type { Narrowing } from './settings.ts';
import { withinBound } from './bounds.ts';

const HOSTS = ['a.test', 'www.a.test', 'b.test'];
const TOOLS = ['mcp__docs__find', 'mcp__mail__send'];
const some = <Item>(items: readonly Item[]) => fc.option(fc.subarray([...items]));
const choices = fc.record({
  only: some(ALL_SCOPES),
  deny: fc.subarray([...ALL_SCOPES]),
  tools: some([...TOOLS, 'mcp__docs__*', 'mcp__*']),
  hosts: some(HOSTS),
});

function allowedBy(narrowing: Narrowing): string[] {
  const grant = grantOf(ALL_SCOPES, { narrowing, confirmed: [...ALL_SCOPES] });
  return [
    ...ALL_SCOPES.filter((scope) => isGranted(scope, grant)),
    ...TOOLS.filter((tool) => isToolListed(tool, grant)),
    ...HOSTS.filter((host) => isHostListed(host, grant)),
  ];
}

test('within a bound, exactly what both it and the flags allow is left', () => {
  fc.assert(
    fc.property(choices, choices, (flags, preset) => {
      const [given, saved] = [flags, preset].map((each) => ({
        ...each,
        hosts: each.hosts ?? undefined,
      }));
      const settings = { ...defaultSettings('/work'), narrowing: given! };
      const { narrowing } = withinBound(settings, { ...saved, source: '' });
      const byPreset = allowedBy(saved!);
      expect(allowedBy(narrowing)).toEqual(
        allowedBy(given!).filter((each) => byPreset.includes(each)),
      );
    }),
  );
});

test('a bound lowers limits and tightens the sandbox, and never the other way', () => {
  const settings = { ...defaultSettings('/work'), sandbox: 'required' as const };
  const limits = { seconds: 60, turns: 1e6, idle_seconds: 1e9 };
  expect(withinBound(settings, { source: '', sandbox: 'auto', limits })).toMatchObject({
    sandbox: 'required',
    limits: { seconds: 60, turns: 90, idle_seconds: 86_400 },
  });
  expect(
    withinBound(defaultSettings('/work', 'chat'), { source: '', sandbox: 'strict', limits }),
  ).toMatchObject({
    sandbox: 'strict',
    limits: { seconds: 60, turns: 1e6, tokens: null },
  });
});

test('a pattern matches as the regular expression for it would', () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  fc.assert(
    fc.property(text('a', 'b'), text('a', 'b', '*'), (tool, pattern) => {
      const expected = new RegExp(`^${pattern.replaceAll('*', '.*')}$`).test(tool);
      expect(matchesTool(tool, [pattern])).toBe(expected);
    }),
    { numRuns: 2000 },
  );
});
