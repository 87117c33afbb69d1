import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import { fileText, isFile } from '../../system/files.ts';
import type { Broker } from './border.ts';

/** Each names a file of trusted authorities, for some programs. */
const VARIABLES = [
  'SSL_CERT_FILE',
  'NODE_EXTRA_CA_CERTS',
  'REQUESTS_CA_BUNDLE',
  'CURL_CA_BUNDLE',
  'GIT_SSL_CAINFO',
  'npm_config_cafile',
  'PIP_CERT',
  'CARGO_HTTP_CAINFO',
  'AWS_CA_BUNDLE',
  'DENO_CERT',
];

/** Those variables override what these name, so the bundle must hold that too. */
const SETTINGS = `~/.npmrc /etc/npmrc /usr/etc/npmrc /usr/local/etc/npmrc
  ~/.gitconfig ~/.config/git/config /etc/gitconfig
  ~/.config/pip/pip.conf ~/.pip/pip.conf /etc/pip.conf ~/.cargo/config.toml ~/.aws/config`;
const NAMED_FILE = /^[ \t]*(?:cafile|sslCAInfo|cert|cainfo|ca_bundle)[ \t]*=(.*)/gim;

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
  const pathOf = (path: string): string => resolve(cwd, path.replace(/^~/, ambient.HOME ?? '~'));
  const textOf = (path = ''): string => fileText(pathOf(path));
  const system = SYSTEM_BUNDLES.find(isFile);
  const ca = certificatesIn([
    system ? fileText(system) : rootCertificates.join('\n'),
    ...VARIABLES.map((name) => textOf(ambient[name])),
  ]);
  const configured = SETTINGS.split(/\s+/)
    .flatMap((file) => [...textOf(file).matchAll(NAMED_FILE)])
    .map(([, path = '']) => textOf(path.trim().replace(/^["']|["']$/g, '')));
  const trusted = certificatesIn([authority.certificate, ...ca, ...configured]);
  writeFileSync(bundle, `${trusted.join('\n')}\n`);
  const identities = new Map<string, Promise<SecureContext>>();
  return {
    trust: createSecureContext({ ca }),
    identityFor(host) {
      const identity = identities.get(host) ?? authority.issue(host).then(createSecureContext);
      identities.set(host, identity);
      return identity;
    },
    variables: Object.fromEntries(VARIABLES.map((name) => [name, bundle])),
  };
}

function certificatesIn(texts: readonly string[]): string[] {
  return [...new Set(texts.join('\n').match(CERTIFICATE))];
}
