const LOCAL_NAMES = new Set(['localhost', '127.0.0.1', '[::1]']);

/** Whether a URL leads to a port of `--publish`, which `--host` does not have to name. */
export function isPublished(url: string, published: readonly number[] = []): boolean {
  if (!URL.canParse(url)) return false;
  const { hostname, port, protocol } = new URL(url);
  const usual = protocol === 'https:' ? 443 : 80;
  return LOCAL_NAMES.has(hostname) && published.includes(Number(port || usual));
}
