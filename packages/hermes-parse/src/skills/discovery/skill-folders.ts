import { join, resolve } from 'node:path';
import type { GuardedReader } from '../../files/guarded-reader.ts';
import type { ConfiguredFolder, HermesConfig } from '../../home/config.ts';
import type { Environment } from '../../home/hermes-home.ts';
import type { SkillRoot } from './skill-finder.ts';

const PROJECT_FOLDERS = ['.hermes/skills', '.agents/skills'];

interface User {
  env: Environment;
  userHome: string;
}

/** Every folder that a profile's skills load from. Those of projects, which apply only there, come last. */
export function skillFolders(reader: GuardedReader, config: HermesConfig, user: User): SkillRoot[] {
  const { createdFolder, externalFolders, trustedProjects } = config.skills;
  const locate = ({ path }: ConfiguredFolder): string => resolve(config.home, expand(path, user));

  const external = externalFolders.flatMap((entry, index): SkillRoot[] => {
    if (reader.isFolder(locate(entry))) return [{ folder: locate(entry), origin: 'external' }];
    reader.report(config.file, {
      code: 'external_folder_missing',
      severity: 'warning',
      line: entry.line,
      message: `Entry ${index + 1} of skills.external_dirs is not a folder here, so Hermes skips it.`,
    });
    return [];
  });
  const created: SkillRoot[] = createdFolder
    ? [{ folder: locate(createdFolder), origin: 'created' }]
    : [];
  return [
    { folder: join(config.home, 'skills'), origin: 'home' },
    ...created,
    ...external,
    ...trustedProjects.flatMap((entry) => projectFolders(reader, locate(entry))),
  ];
}

function projectFolders(reader: GuardedReader, project: string): SkillRoot[] {
  const folders = PROJECT_FOLDERS.map((name) => join(project, name)).filter((folder) =>
    reader.isFolder(folder),
  );
  if (folders.length > 0 && !reader.stat(join(project, '.git'))) {
    reader.report(project, {
      code: 'project_not_a_checkout',
      severity: 'info',
      message: 'Hermes trusts this project, and loads its skills as soon as it is a git checkout.',
    });
  }
  return folders.map((folder) => ({ folder, origin: 'project', project }));
}

/** Python's `expandvars`, which leaves an unset variable as it stands, then `expanduser`. */
function expand(path: string, { env, userHome }: User): string {
  return path
    .replace(/\$(?:\w+|\{\w+\})/g, (variable) => {
      const name = variable.replace(/[${}]/g, '');
      return (Object.hasOwn(env, name) ? env[name] : undefined) ?? variable;
    })
    .replace(/^~(?=$|[/\\])/, () => userHome);
}
