import { MIXED_SETTINGS } from '@ouroboros-hermes/hermes-parse/scopes/credential-files';
import { expect, test } from 'vitest';
import { isInside } from '../../system/real-path.ts';
import { toolchainsIn } from './toolchains.ts';
import { credentialsIn } from './user-credentials.ts';

test('no toolchain holds a credential, even with the home and its bin on PATH', () => {
  const shown = toolchainsIn('/home/me', { PATH: '/home/me:/home/me/bin:/home/me/.cargo/bin/:.' });
  const logins = [
    ...credentialsIn('/home/me', []).withheld,
    ...MIXED_SETTINGS.map((name) => `/home/me/${name}`),
  ];
  expect(shown).toContain('/home/me/bin');
  expect(logins.filter((path) => shown.some((folder) => isInside(path, folder)))).toEqual([]);
});
