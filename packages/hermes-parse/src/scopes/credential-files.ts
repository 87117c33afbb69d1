import { isSecretFile } from '../files/paths.ts';
import type { Scope } from './scope-table.ts';

const PUSHING: Scope[] = ['github:write', 'network:write'];

/** Below the user's home, with the scopes that let commands read them. */
export const USER_CREDENTIALS: [paths: string, openedBy: Scope[]][] = [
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

const KNOWN = [...USER_CREDENTIALS.flatMap(([paths]) => paths.split(' ')), ...MIXED_SETTINGS];
const KEY_FILE =
  /(?:^|\/)id_(?:rsa|dsa|ecdsa|ed25519)\w*$|(?:netrc|htpasswd|\.(?:env|envrc|pem|key|ppk|p8|p12|pfx|jks|ovpn|har|tfvars|tfstate))$/;
/** A word of the name, with no ending or one of data: `cookies.py` is code. */
const LOGIN_FILE =
  /(?:^|[/._-])(?:cookie|cookiejar|credential|cred|secret|token|password|passwd|(?:api)?key|o?auth|session|service.account)s?(?:[_-][^/.]*)?(?:\.(?:txt|json|ya?ml|toml|ini|cfg|conf|csv|xml))?(?:\.(?:bak|old))?$/;
/** How a cookie jar and a netrc start, whatever they are called. */
const LOGINS = /^(?:#(?: Netscape)? HTTP Cookie File|machine\s+\S+\s+(?:login|password)\s)/;

/** Whether a file, in any folder, is of a kind that holds logins or keys. */
export function isCredentialFile(path: string, text = ''): boolean {
  const name = path.toLowerCase();
  return (
    isSecretFile(name) ||
    KNOWN.some((known) => `/${name}/`.includes(`/${known.toLowerCase()}/`)) ||
    KEY_FILE.test(name) ||
    LOGIN_FILE.test(name) ||
    LOGINS.test(text)
  );
}
