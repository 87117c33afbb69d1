// The certificate library needs this before it loads.
import 'reflect-metadata';
import { KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY = 24 * 3600 * 1000;

export interface Authority {
  certificate: string;
  /** A server's key and certificate, as PEM. */
  issue(host: string): Promise<{ key: string; cert: string }>;
}

/** A certificate authority whose key cannot be exported, and so ends with this process. */
export async function createAuthority(): Promise<Authority> {
  const generate = (isExportable: boolean): Promise<webcrypto.CryptoKeyPair> =>
    webcrypto.subtle.generateKey(ALGORITHM, isExportable, ['sign', 'verify']);
  const [own, servers] = await Promise.all([generate(false), generate(true)]);
  const key = KeyObject.from(servers.privateKey).export({ type: 'pkcs8', format: 'pem' });
  // Clients find an issuer by its name, and the user's bundle may hold another launch's.
  const issuer = `O=Ouroboros, CN=One launch ${webcrypto.randomUUID()}`;
  const sign = async (
    subject: string,
    publicKey: webcrypto.CryptoKey,
    extensions: x509.Extension[],
  ): Promise<string> => {
    const certificate = await x509.X509CertificateGenerator.create({
      subject,
      issuer,
      publicKey,
      signingKey: own.privateKey,
      signingAlgorithm: ALGORITHM,
      notBefore: new Date(Date.now() - DAY),
      // A gateway can run for months.
      notAfter: new Date(Date.now() + 365 * DAY),
      extensions: [
        ...extensions,
        await x509.SubjectKeyIdentifierExtension.create(publicKey),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ],
    });
    return `${certificate.toString('pem')}\n`;
  };
  return {
    certificate: await sign(issuer, own.publicKey, [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
    ]),
    issue: async (host) => ({
      key: key.toString(),
      cert: await sign('O=Ouroboros, CN=Sandbox proxy', servers.publicKey, [
        new x509.BasicConstraintsExtension(false, undefined, true),
        new x509.KeyUsagesExtension(x509.KeyUsageFlags.digitalSignature, true),
        new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
        new x509.SubjectAlternativeNameExtension([
          { type: isIP(host) === 0 ? 'dns' : 'ip', value: host },
        ]),
      ]),
    }),
  };
}
