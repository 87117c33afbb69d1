import { existsSync } from 'node:fs';
import { posix } from 'node:path';
import type { CallReading } from '@ouroboros-hermes/hermes-parse/effects/tools/read-call';
import { isInPrivateTmp, type Places } from '../places.ts';
import { realPath } from '../../system/real-path.ts';
import type { ToolCall } from '../../terms/verdict.ts';

type Position = Pick<ToolCall, 'cwd' | 'userHome'>;

/** A call with its paths followed to where they lead. */
export interface ResolvedCall {
  reading: CallReading;
  /** Its files lie on another machine or in a container, so no rule about ours applies. */
  isRemote: boolean;
  /** With the folders that it searches. */
  reads: string[];
  searched: string[];
  /** With the files that it patches. */
  writes: string[];
  patched: string[];
  /** Shell text and code, with the variables filled in that name folders of ours. */
  commands: string[];
  /** Where a path that the call's command or patch spells may lead on this machine. */
  locate: (written: string) => string[];
  expand: (text: string) => string;
}

const MOST_FOLDERS = 8;
const CHANGE_OF_FOLDER = /(?:^|[\s;&|(])(?:cd|pushd)\s+["']?([^\s"';&|)]+)/g;

export function resolveCall(reading: CallReading, call: ToolCall, places: Places): ResolvedCall {
  const onBackend = reading.tool?.onBackend === true;
  const isRemote = onBackend && call.backend !== 'local';
  const follow = (written: string): string => {
    if (isRemote) return remotePath(written, call);
    const path = hostPath(written, call);
    const isPrivate = onBackend && isInPrivateTmp(path, places);
    return isPrivate ? hostPath(path.replace('/tmp', places.temporary), call) : path;
  };
  const expand = (text: string): string =>
    text
      .replace(/\$(?:HERMES_HOME\b|\{HERMES_HOME(?::?-[^}]*)?\})/g, () => places.home)
      .replace(/\$(?:HOME\b|\{HOME\})/g, () => call.userHome)
      .replace(/\$(?:TMPDIR\b|\{TMPDIR\})/g, () => places.temporary);

  const { search } = reading;
  const whole = search ? [follow(search.path)] : [];
  const parts = whole.some(existsSync) ? [] : (search?.parts ?? []).map(follow).filter(existsSync);
  const searched = [...whole, ...parts];
  const patched = reading.patch.flatMap((operation) => {
    const paths = operation.kind === 'move' ? [operation.path, operation.to] : [operation.path];
    if (operation.kind === 'add' || operation.kind === 'update') return paths.map(follow);
    // Depending on the release, Hermes deletes or moves a link itself, or what it leads to.
    const entryOf = (path: string): string =>
      isRemote ? follow(path) : posix.join(follow(posix.dirname(path)), posix.basename(path));
    return [...new Set([...paths.map(follow), ...paths.map(entryOf)])];
  });

  const commands = [...reading.commands, ...reading.code].map(expand);
  const start = { ...call, cwd: hostPath(reading.workdir ?? '.', call) };
  const folders = commands.flatMap((command) => foldersOf(command, start));
  return {
    reading,
    isRemote,
    reads: [...reading.reads.map(follow), ...searched],
    searched,
    writes: [...reading.writes.map(follow), ...patched],
    patched,
    commands,
    expand,
    locate(written) {
      if (isRemote) return [];
      if (commands.length === 0) return [follow(written)];
      return folders.map((cwd) => hostPath(written, { cwd, userHome: call.userHome }));
    },
  };
}

/** The folders that the command may be in. Only a `cd` that opens it is sure to have happened. */
function foldersOf(command: string, start: Position): string[] {
  const folders = [start.cwd];
  for (const { 1: folder = '', index } of command.trim().matchAll(CHANGE_OF_FOLDER)) {
    const next = hostPath(folder, { ...start, cwd: folders.at(-1) ?? start.cwd });
    if (index === 0) folders.pop();
    if (folders.length < MOST_FOLDERS) folders.push(next);
  }
  return folders;
}

/** Where a path leads on this machine. `~name` is taken to lie beside the user's home. */
function hostPath(path: string, { cwd, userHome }: Position): string {
  const expanded = path.replace(/^~([^/]*)/, (_tilde, user: string) =>
    user === '' ? userHome : posix.join(userHome, '..', user),
  );
  return realPath(expanded.startsWith('/') ? expanded : `${cwd}/${expanded}`);
}

/** Where a path lives on another machine or in a container: `ssh://host/srv/app/notes.md`. */
function remotePath(path: string, { backend, backendHost, cwd }: ToolCall): string {
  const whole = /^[/~]/.test(path) ? posix.normalize(path) : posix.join(cwd, path);
  return `${backend}://${backendHost ?? ''}${whole.startsWith('/') ? '' : '/'}${whole}`;
}
