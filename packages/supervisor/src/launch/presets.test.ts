import { ScratchUser, scratch } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';

test('presets belong to the active profile, whose name Hermes reads in lower case', async () => {
  const user = new ScratchUser(scratch({ 'home/.hermes/active_profile': 'Work\n' }));
  const { stdout } = await user.binary('agent-runner', ['preset', '--json']);
  expect(JSON.parse(stdout).profile).toBe('work');
});
