import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, writeTree } from '@ouroboros-hermes/testkit';
import { expect, test } from 'vitest';
import { createAuthority } from './authority.ts';
import { prepareCertificates } from './certificates.ts';

test("commands still trust what the user's variables and settings name, and get no key", async () => {
  const home = scratch();
  const authority = await createAuthority();
  const [named, npm, git] = await Promise.all([
    authority.issue('a.test'),
    authority.issue('b.test'),
    authority.issue('c.test'),
  ]);
  writeTree(home, {
    'named.pem': named.key + named.cert,
    'npm.pem': npm.cert,
    'git ca.pem': git.cert,
    '.npmrc': `cafile=${home}/npm.pem\r\n`,
    '.gitconfig': '[http]\n\tsslcainfo = "~/git ca.pem"\n',
  });
  const bundle = join(home, 'bundle.pem');

  await prepareCertificates(bundle, { HOME: home, SSL_CERT_FILE: 'named.pem' }, home);

  const written = readFileSync(bundle, 'utf8');
  for (const { cert } of [named, npm, git]) expect(written).toContain(cert);
  expect(written).not.toContain('PRIVATE KEY');
});
