import type { Trust } from '@ouroboros-hermes/core/host/trust';
import { expect, test } from 'vitest';
import { grantOf } from '../../test/records.ts';
import { currentGrant } from './trust.ts';

const trust: Trust = { state: 'trusted', scopes: ['filesystem:read', 'hermes:launch'] };

test('during a launch, lost trust counts and new trust does not', () => {
  const grant = grantOf(['hermes:launch', 'filesystem:write']);
  expect(currentGrant(grant, trust).trusted).toEqual(['hermes:launch']);
  expect(currentGrant(grant, { state: 'absent', scopes: [] }).trusted).toEqual([]);
  expect(
    currentGrant({ ...grant, basis: 'allow' }, { state: 'disabled', scopes: [] }).trusted,
  ).toEqual([]);
});
