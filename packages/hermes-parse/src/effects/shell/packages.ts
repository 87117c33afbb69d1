import { words } from '../../words.ts';
import { RULES } from '../rules/general.ts';
import type { Site } from '../scan/site.ts';
import { type SimpleCommand, operandsOf } from './command.ts';

/** How each package manager's install command begins. */
const INSTALL_COMMANDS: Readonly<Record<string, RegExp>> = {
  pip: /^(?:(?:pip|pipx|uv pip|uv tool) (?:install|download)|(?:uv|poetry|pdm|pipenv) (?:add|sync|install|lock))(?= |$)/,
  npm: /^(?:npm|pnpm|yarn|bun)(?: global)? (?:install|i|add|ci|update|upgrade)(?= |$)/,
  conda: /^(?:conda|mamba|micromamba)(?: env)? (?:install|create|update)(?= |$)/,
  brew: /^brew (?:install|reinstall|tap|update|upgrade)(?= |$)/,
  apt: /^(?:apt|apt-get) (?:install|update|upgrade)(?= |$)/,
  system:
    /^(?:dnf|yum|zypper|apk|snap|flatpak|pkg|port|winget|choco|scoop) (?:install|add|update)(?= |$)|^pacman(?= )/,
  cargo: /^cargo (?:install|add|fetch|update)(?= |$)/,
  go: /^go (?:install|get|mod (?:download|tidy))(?= |$)/,
  gem: /^(?:gem|bundle) (?:install|add)(?= |$)/,
  composer: /^composer (?:install|require|update)(?= |$)/,
  docker: /^(?:docker|podman) pull(?= |$)/,
  other:
    /^(?:playwright|rustup|nvm|pyenv|asdf|mise|tlmgr|pod|hermes skills|hermes plugins) install(?= |$)/,
};
const ANY_INSTALL = new RegExp(
  Object.values(INSTALL_COMMANDS)
    .map(({ source }) => source)
    .join('|'),
);
const VALUE_FLAGS = words(`-r -e -i -f -c -n -t --requirement --index-url --extra-index-url --python
  --find-links --target --prefix --registry --name --filter`);
const INSTALL_VERBS = words('install add update pull');
const PACKAGE_NAME = /^@?[a-z\d][\w./-]*/i;

export const PACKAGE_MANAGERS = words(`pip pipx uv poetry pdm pipenv npm pnpm yarn bun conda mamba
  micromamba brew apt apt-get dnf yum zypper apk snap flatpak winget choco scoop pacman cargo go gem
  bundle composer`);

/** Reports an install and the packages that it names, if the command is one. */
export function judgeInstall({ program, args }: SimpleCommand, site: Site): boolean {
  if (!PACKAGE_MANAGERS.has(program) && !args.some((arg) => INSTALL_VERBS.has(arg))) return false;
  const line = [program, ...operandsOf(args, VALUE_FLAGS)].join(' ');
  if (!ANY_INSTALL.test(line)) return false;
  for (const [manager, pattern] of Object.entries(INSTALL_COMMANDS)) {
    const opening = pattern.exec(line)?.[0];
    if (opening === undefined) continue;
    site.report(RULES.install);
    for (const operand of line.slice(opening.length).split(' ')) {
      const name = operand.includes('://') ? undefined : PACKAGE_NAME.exec(operand)?.[0];
      if (name) site.requires(RULES.install.id, { kind: 'package', manager, name });
    }
    return true;
  }
  return false;
}
