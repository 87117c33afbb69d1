import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixturePath, ScratchUser } from '../../src/index.ts';

export const RELEASE = fixturePath('release-0.1.0');

/** The sessions that the release stored, by kind. */
export const SESSIONS = {
  run: '21bab9a787a0',
  job: 'ed5c17631985',
  chat: 'b750590897cf',
  gateway: '991fdcaf55a4',
};

const FOLDERS: Record<string, string> = {
  'hermes-skill': 'skill-assimilator',
  'hermes-cron': 'automation-adapter',
  'ooo-hermes': 'agent-runner',
};

/** What the release's binaries took and printed, by command line. */
export const SURFACE = JSON.parse(readFileSync(join(RELEASE, 'surface.json'), 'utf8')) as {
  flags: Record<string, string[]>;
  documents: Record<string, { code: number; keys: string[] }>;
  /** The outermost keys only, since what they hold depends on the hosts. */
  host_documents: Record<string, string[]>;
};

/** Has all that the release stored, and today's binaries. */
export class UpgradedUser extends ScratchUser {
  readonly state = join(this.home, '.ouroboros', 'plugin-state');

  constructor(root: string) {
    super(root);
    cpSync(join(RELEASE, 'project'), this.project, { recursive: true });
    // A session's locks are links whose target is their content.
    cpSync(join(RELEASE, 'state'), this.state, { recursive: true, verbatimSymlinks: true });
  }

  /** Runs a command line whose words hold no spaces. */
  type(line: string) {
    const [binary = '', ...args] = line.split(' ');
    return this.binary(FOLDERS[binary]!, args);
  }

  async json(line: string): Promise<{ code: number | null; json: Record<string, any> }> {
    const { code, stdout } = await this.type(`${line} --json`);
    return { code, json: JSON.parse(stdout) };
  }
}

/** Every key at every depth, as `skills[].findings[].rule`. */
export function keysOf(value: unknown, path = ''): string[] {
  if (Array.isArray(value)) return [...new Set(value.flatMap((each) => keysOf(each, `${path}[]`)))];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => {
    const name = path === '' ? key : `${path}.${key}`;
    return [name, ...keysOf(each, name)];
  });
}

/** Each spelling of each option in a command's help, and whether it takes a value. */
export function flagsOf(help: string): string[] {
  return [...help.matchAll(/^ {2}(?:(-\w), )?(--[\w-]+)( \S)?/gm)].flatMap(
    ([, short, long, value]) => [...(short ? [short] : []), `${long}${value ? ' VALUE' : ''}`],
  );
}
