import { join } from 'node:path';
import type { Scope } from '@ouroboros-hermes/hermes-parse';

const PUSHING: Scope[] = ['github:write', 'network:write'];

/** Below the user's home, with the scopes that let commands read them. */
const CREDENTIALS: [paths: string, openedBy: Scope[]][] = [
  ['.ssh .git-credentials .config/git/credentials .netrc', PUSHING],
  ['.config/gh .config/hub', ['github:read', 'github:write']],
  ['.config/himalaya .msmtprc', ['email:write']],
  // Clouds and clusters.
  ['.aws .azure .config/gcloud .kube .docker .config/containers .terraform.d .vault-token', []],
  ['.oci .config/doctl .config/rclone .s3cfg .boto .fly .modal.toml .config/glab-cli', []],
  // Registries and databases.
  ['.pypirc .cargo/credentials .cargo/credentials.toml .gem/credentials .pgpass .my.cnf', []],
  ['.cache/huggingface/token .cache/huggingface/stored_tokens .m2/settings.xml', []],
  // Key stores and browsers.
  ['.gnupg .password-store .local/share/keyrings .config/op .config/sops .pki .Xauthority', []],
  ['.mozilla .thunderbird .config/google-chrome .config/chromium .config/BraveSoftware', []],
  // Other agents, and what was typed at a prompt.
  ['.claude .claude.json .codex .gemini .qwen .config/github-copilot .env', []],
  ['.bash_history .zsh_history .python_history .psql_history', []],
];

/** Settings that package managers need, and that may hold a login among them. */
export const MIXED_SETTINGS = ['.npmrc', '.yarnrc', '.yarnrc.yml'];

/** The user's credentials, by whether these scopes bring them. */
export function credentialsIn(
  home: string,
  scopes: readonly Scope[],
): { brought: string[]; withheld: string[] } {
  const those = (areBrought: boolean): string[] =>
    CREDENTIALS.filter(([, by]) => by.some((scope) => scopes.includes(scope)) === areBrought)
      .flatMap(([paths]) => paths.split(' '))
      .map((path) => join(home, path));
  return { brought: those(true), withheld: those(false) };
}

export function withoutLogins(settings: string): string {
  return settings
    .replace(/^.*(?:_auth|_password|npmAuth).*$/gim, '')
    .replace(/\/\/[^/\s]*@/g, '//');
}
