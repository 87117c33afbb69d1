import { dirname, join } from 'node:path';
import { statOf, fileText } from '../files.ts';
import { realPath } from '../real-path.ts';
import { parseGitConfig, type GitSetting } from './config.ts';
import { commonFolderOf, entriesOf, pathFrom, type Repository } from './repositories.ts';

/** What decides which programs git runs in one repository. */
export interface GitSetup {
  top: string;
  /** The files that git reads its configuration from, or would if they existed. */
  files: string[];
  settings: (GitSetting & { file: string })[];
  /** Those of `files` that are too large to be read. */
  unread: string[];
  hookFolders: string[];
  /** `target` is where the hook leads, if it is a link. */
  hooks: { file: string; target: string }[];
}

export const INCLUDE = /^include(?:if\..*)?\.path$/s;
export const MOST_BYTES = 1 << 20;
const MOST_INCLUDES = 1000;

export function setupsOf(repositories: readonly Repository[], userHome: string): GitSetup[] {
  const distinct = new Map(repositories.map((each) => [`${each.folder}\0${each.top}`, each]));
  const ofUser = [
    '/etc/gitconfig',
    join(userHome, '.gitconfig'),
    join(process.env.XDG_CONFIG_HOME || join(userHome, '.config'), 'git/config'),
  ];
  // The user's own files count even where the workspace holds no repository.
  const inHome = { folder: join(userHome, '.git'), top: userHome };
  return (distinct.size > 0 ? [...distinct.values()] : [inHome]).map((each) =>
    setupOf(each, ofUser, userHome),
  );
}

/** Every include is followed, whatever its condition, and every `core.hooksPath` counts. */
function setupOf({ folder, top }: Repository, ofUser: string[], userHome: string): GitSetup {
  const inHome = (path: string): string => path.replace(/^~(?=\/|$)/, () => userHome);
  const common = commonFolderOf(folder);
  const named = new Set([...ofUser, join(common, 'config'), join(folder, 'config.worktree')]);
  const settings: GitSetup['settings'] = [];
  const unread: string[] = [];
  for (const file of named) {
    if (named.size > MOST_INCLUDES || (statOf(file)?.size ?? 0) > MOST_BYTES) {
      unread.push(file);
      continue;
    }
    for (const { key, value } of parseGitConfig(fileText(file))) {
      settings.push({ key, value, file });
      if (!INCLUDE.test(key) || value === '') continue;
      // An include is relative to where its file is named, which a link does not change.
      const cut = inHome(value).lastIndexOf('/') + 1;
      const holder = pathFrom(dirname(file), inHome(value).slice(0, cut));
      named.add(join(holder, inHome(value).slice(cut)));
    }
  }
  const chosen = settings
    .filter(({ key, value }) => key === 'core.hookspath' && value !== '')
    .map(({ value }) => pathFrom(top, inHome(value)));
  const hookFolders = [...new Set([pathFrom(common, 'hooks'), ...chosen])];
  const hooks = hookFolders
    .flatMap((each) => entriesOf(each).map(({ name }) => join(each, name)))
    // No hook has a dot in its name, as the samples do.
    .filter((file) => /\/[^./]+$/.test(file))
    .map((file) => ({ file, target: realPath(file) }));
  return { top, files: [...named].map(realPath), settings, unread, hookFolders, hooks };
}
