import { lookup } from 'node:dns/promises';
import { BlockList, isIP } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import { isAmong } from '../../terms/hosts.ts';

/** Loopback, this machine's own addresses, and the link-local ones that hold a cloud's metadata. */
export function isThisMachine(host: string): boolean {
  if (isIP(host) === 0) return isAmong(host, ['localhost']);
  const list = new BlockList();
  list.addSubnet('0.0.0.0', 8);
  list.addSubnet('127.0.0.0', 8);
  list.addSubnet('169.254.0.0', 16);
  list.addSubnet('::', 127, 'ipv6');
  list.addSubnet('fe80::', 10, 'ipv6');
  for (const { address } of Object.values(networkInterfaces()).flatMap((each) => each ?? []))
    list.addAddress(address, familyOf(address));
  return list.check(host, familyOf(host));
}

/** Whether `--host` can take this name. */
export function isHostName(name: string): boolean {
  return /^[\w-]+(?:\.[\w-]+)*$/.test(name) && !isThisMachine(name);
}

/** A host as a user may write it, if that is one. */
export function hostNameOf(text: string): string | undefined {
  const name = text.toLowerCase().replace(/^\*?\./, '');
  return isHostName(name) ? name : undefined;
}

/** Looked up once, so that the address which was judged is the one that is dialled. */
export async function addressOf(host: string): Promise<string> {
  const found = await lookup(host, { all: true });
  return (found.find(({ family }) => family === 4) ?? found[0])?.address ?? host;
}

/** The user's own proxy for a host, which ours must go through. */
export function upstreamFor(
  host: string,
  isTunnel: boolean,
  ambient: Environment,
): URL | undefined {
  const setting = (name: string): string => ambient[name] || ambient[name.toUpperCase()] || '';
  const exempt = setting('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/)
    .map((name) => name.replace(/^\*?\./, ''));
  if (exempt.includes('*') || isAmong(host, exempt)) return undefined;
  const named = setting(isTunnel ? 'https_proxy' : 'http_proxy') || setting('all_proxy');
  const url = named.includes('://') ? named : `http://${named}`;
  return url.startsWith('http://') && URL.canParse(url) ? new URL(url) : undefined;
}

export function bareHost({ hostname }: URL): string {
  return hostname.replace(/^\[|\]$/g, '');
}

function familyOf(address: string): 'ipv4' | 'ipv6' {
  return isIP(address) === 6 ? 'ipv6' : 'ipv4';
}
