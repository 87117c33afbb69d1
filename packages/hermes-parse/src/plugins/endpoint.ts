const PLAIN_SEGMENT = /^(?:v\d{1,2}(?:beta\d?)?|api|anthropic|mcp|openai|sse|)$/;

/** A URL without its user, query or any part of its path that could be a token. */
export function endpointOf(address: string | undefined): string | undefined {
  if (address === undefined || !URL.canParse(address.trim())) return undefined;
  const { protocol, host, pathname } = new URL(address.trim());
  if (!host) return undefined;
  const segments = pathname.split('/');
  const cut = segments.findIndex((segment) => !PLAIN_SEGMENT.test(segment));
  const path = cut < 0 ? pathname.replace(/\/$/, '') : [...segments.slice(0, cut), '…'].join('/');
  return `${protocol}//${host}${path}`;
}
