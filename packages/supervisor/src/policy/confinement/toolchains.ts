import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import { isInside } from '../../system/real-path.ts';

/** Below the user's home. None may hold a login: shell profiles do, so they are not here. */
const TOOLCHAINS = `
  .gitconfig .gitignore .gitignore_global .gitattributes .editorconfig .tool-versions
  .config/git/config .config/git/ignore .config/git/attributes
  .local/bin .local/lib .local/pipx .local/share/pipx .local/share/uv/python .local/share/uv/tools
  .asdf .local/share/mise .local/state/mise .config/mise/config.toml .nix-profile .linuxbrew
  .nvm .fnm .local/share/fnm .volta .nodenv .npm-global .local/share/pnpm .bun .deno
  .cache/node/corepack .cache/ms-playwright .cache/puppeteer
  .pyenv .virtualenvs .local/share/virtualenvs .cache/pypoetry/virtualenvs .conda/envs
  miniconda3 anaconda3 miniforge3 micromamba .pixi
  .rustup .cargo/bin .cargo/env go/bin sdk .rbenv .rvm .gem/ruby .local/share/gem
  .sdkman .jdks .m2/repository .dotnet .ghcup .opam .juliaup
`
  .trim()
  .split(/\s+/);

const NAMING_A_TOOLCHAIN = `JAVA_HOME GOROOT RUSTUP_HOME NVM_DIR PYENV_ROOT PNPM_HOME SSL_CERT_FILE
  SSL_CERT_DIR REQUESTS_CA_BUNDLE CURL_CA_BUNDLE NODE_EXTRA_CA_CERTS`.split(/\s+/);

/** What the programs in a `bin` folder need from beside it. */
const BESIDE_BIN = ['lib', 'lib64', 'libexec', 'include', 'pyvenv.cfg'];

/** The toolchains in the user's home, and their settings: the known ones, and those on PATH. */
export function toolchainsIn(home: string, ambient: Environment): string[] {
  const programs = [...(ambient.PATH ?? '').split(delimiter), dirname(process.execPath)];
  const beside = programs
    .filter((folder) => basename(folder) === 'bin' && dirname(folder) !== home)
    .flatMap((folder) => BESIDE_BIN.map((name) => join(folder, '..', name)));
  return [
    ...TOOLCHAINS.map((path) => join(home, path)),
    ...[...programs, ...beside, ...NAMING_A_TOOLCHAIN.map((name) => ambient[name] ?? '')]
      .filter(isAbsolute)
      .map((path) => join(path, '.')),
  ].filter((path) => path !== home && isInside(path, home));
}
