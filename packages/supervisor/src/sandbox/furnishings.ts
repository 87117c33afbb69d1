import { join } from 'node:path';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';

// What everyday tools need, in order to work inside the sandbox with no setting up.

/** The user's own caches hold code that runs unconfined later, so commands get others. */
const CACHE_VARIABLES = [
  'npm_config_cache',
  'YARN_CACHE_FOLDER',
  'YARN_GLOBAL_FOLDER',
  'BUN_INSTALL_CACHE_DIR',
  'PIP_CACHE_DIR',
  'UV_CACHE_DIR',
  'POETRY_CACHE_DIR',
  'GOCACHE',
  'GOMODCACHE',
  'CARGO_HOME',
  'GRADLE_USER_HOME',
];

const LOCAL_NAMES = ['localhost', '127.0.0.1', '::1'];

/** ssh knows no HTTP proxy. Its arguments are the host and the port. */
export const SSH_TUNNEL = String.raw`exec 3<>"/dev/tcp/127.0.0.1/$(echo "$http_proxy" | cut -d: -f3)" || exit
printf 'CONNECT %s:%s HTTP/1.1\r\n\r\n' "$1" "$2" >&3
read -r _ status reason <&3 && read -r _ <&3
[ "$status" = 200 ] || { echo "$reason" >&2; exit 1; }
cat <&3 &
exec cat >&3
`;

export function variablesFor(proxyPort: number, caches: string): Record<string, string> {
  const proxy = `http://127.0.0.1:${proxyPort}`;
  const network = { http: proxy, https: proxy, all: proxy, no: LOCAL_NAMES.join(',') };
  return Object.fromEntries([
    ...Object.entries(network).flatMap(([kind, value]) => [
      [`${kind}_proxy`, value],
      [`${kind.toUpperCase()}_PROXY`, value],
    ]),
    ['NODE_USE_ENV_PROXY', '1'],
    ...CACHE_VARIABLES.map((name) => [name, join(caches, name.toLowerCase())]),
  ]) as Record<string, string>;
}

/** ssh's settings for reaching other machines through the script at `tunnel`. */
export function sshSettings(bash: string, tunnel: string): string {
  const remoteHosts = ['*', ...LOCAL_NAMES.map((name) => `!${name}`)].join(' ');
  return `Host ${remoteHosts}\n  ProxyCommand ${shellCommand(bash, '--norc', tunnel)} %h %p\n`;
}
