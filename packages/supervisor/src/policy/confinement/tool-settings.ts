import { dirname, join, resolve } from 'node:path';
import { fileText, isFile } from '../../system/files.ts';
import { INCLUDE, setupsOf } from '../../system/git/setup.ts';
import { isInside } from '../../system/real-path.ts';
import { withoutLogins } from './user-credentials.ts';

// Under Landlock a hidden file is seen to exist, and a tool that finds one of these stops at it.

/** Below the user's home. */
const OF_THE_USER = `.cargo/config.toml .cargo/config .config/pip/pip.conf .pip/pip.conf
  .config/uv/uv.toml .config/go/env .config/pnpm/rc .bunfig.toml .condarc .gemrc`.split(/\s+/);
/** Tools look for these in every folder above the one that they run in. */
const OF_A_FOLDER = `package.json pnpm-workspace.yaml tsconfig.json .prettierrc .browserslistrc
  .nvmrc .node-version pyproject.toml setup.cfg .python-version Cargo.toml rust-toolchain.toml
  go.mod go.work .ruby-version .tool-versions .editorconfig`.split(/\s+/);
const LOGIN = /(?<![a-z])(?:token|password|secret|api.?key)["']?\s*[=:]/i;
const GIT_PATH =
  /^(?:core\.(?:excludesfile|attributesfile|hookspath)|commit\.template|init\.templatedir)$/;

/** The settings in the user's home that hold no login, and the files that git's settings name. */
export function toolSettingsIn(home: string, workspace: readonly string[]): string[] {
  const settings = [
    ...OF_THE_USER.map((name) => join(home, name)),
    ...workspace
      .flatMap((folder) => foldersAbove(folder, home))
      .flatMap((folder) => OF_A_FOLDER.map((name) => join(folder, name))),
  ];
  return [...settings.filter(holdsNoLogin), ...namedByGit(home)];
}

function foldersAbove(folder: string, home: string): string[] {
  if (folder === home || !isInside(folder, home)) return [];
  return [dirname(folder), ...foldersAbove(dirname(folder), home)];
}

function holdsNoLogin(path: string): boolean {
  const text = fileText(path);
  return isFile(path) && withoutLogins(text) === text && !LOGIN.test(text);
}

function namedByGit(home: string): string[] {
  return setupsOf([], home)
    .flatMap(({ settings }) => settings)
    .filter(({ key, value }) => (GIT_PATH.test(key) ? /^[~/]/.test(value) : INCLUDE.test(key)))
    .filter(({ value }) => value !== '')
    .map(({ file, value }) =>
      resolve(
        dirname(file),
        value.replace(/^~(?=\/)/, () => home),
      ),
    )
    .filter((path) => path !== home && isInside(path, home));
}
