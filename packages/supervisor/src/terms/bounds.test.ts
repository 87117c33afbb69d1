import fc from 'fast-check';
import { expect, test } from 'vitest';
import { grantOf } from '../../../test/records.ts';
import { defaultSettings } from '../base-settings.ts';
import { ALL_SCOPES, isGranted, isToolListed } from '../../terms/grant.ts';
import { isHostListed } from '../../terms/hosts.ts';
import type { Narrowing } from '../../terms/settings.ts';
import { applyPreset } from './apply.ts';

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

test('with a preset, exactly what both it and the flags allow is left', () => {
  fc.assert(
    fc.property(choices, choices, (flags, preset) => {
      const [given, saved] = [flags, preset].map((each) => ({
        ...each,
        hosts: each.hosts ?? undefined,
      }));
      const settings = { ...defaultSettings('/work'), narrowing: given! };
      const { narrowing } = applyPreset(settings, { ...preset, sandbox_required: false });
      const byPreset = allowedBy(saved!);
      expect(allowedBy(narrowing)).toEqual(
        allowedBy(given!).filter((each) => byPreset.includes(each)),
      );
    }),
  );
});
