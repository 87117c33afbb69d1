import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import { fileText, isFile } from '../../system/files.ts';
import type { Broker } from './border.ts';

/** Each names a file of authorities that the user trusts. */
const USER_VARIABLES = [
  'SSL_CERT_FILE',
  'NODE_EXTRA_CA_CERTS',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
];
const FURTHER_VARIABLES = ['PIP_CERT', 'CARGO_HTTP_CAINFO', 'AWS_CA_BUNDLE', 'DENO_CERT'];

const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** A user's file may hold a key too, which must not be copied to where commands read. */
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

interface Certificates extends Pick<Broker, 'identityFor' | 'trust'> {
  /** Point programs at the bundle. */
  variables: Record<string, string>;
}

/** Makes a launch's authority, and writes to `bundle` what commands trust: it, and all that the user does. */
export async function prepareCertificates(
  bundle: string,
  ambient: Environment,
  cwd: string,
): Promise<Certificates> {
  const authority = await (await import('./authority.ts')).createAuthority();
  const system = SYSTEM_BUNDLES.find(isFile);
  const texts = [
    system ? fileText(system) : rootCertificates.join('\n'),
    ...USER_VARIABLES.map((name) => fileText(resolve(cwd, ambient[name] ?? ''))),
  ];
  const ca = [...new Set(texts.join('\n').match(CERTIFICATE))];
  writeFileSync(bundle, `${authority.certificate}${ca.join('\n')}\n`);
  const identities = new Map<string, Promise<SecureContext>>();
  return {
    trust: createSecureContext({ ca }),
    identityFor(host) {
      const identity = identities.get(host) ?? authority.issue(host).then(createSecureContext);
      identities.set(host, identity);
      return identity;
    },
    variables: Object.fromEntries(
      [...USER_VARIABLES, ...FURTHER_VARIABLES].map((name) => [name, bundle]),
    ),
  };
}
