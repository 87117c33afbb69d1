import { homedir } from 'node:os';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { bytesOf, isExecutable, statOf } from '../files.ts';
import type { GitSetting } from './config.ts';
import type { Repository } from './repositories.ts';
import { INCLUDE, MOST_BYTES, setupsOf } from './setup.ts';

/** A hook, or a setting that makes git run a program. */
export interface GitProgram {
  kind: 'hook' | 'setting' | 'unread';
  file: string;
  setting?: string;
}

/** `*` stands for a subsection, or for none. */
const RUNNING_KEYS =
  `core.fsmonitor core.hookspath core.sshcommand core.pager core.editor core.askpass
  core.gitproxy core.alternaterefscommand sequence.editor interactive.difffilter credential.*.helper
  filter.*.clean filter.*.smudge filter.*.process diff.external diff.*.textconv diff.*.command
  merge.*.driver difftool.*.cmd difftool.*.path mergetool.*.cmd mergetool.*.path guitool.*.cmd
  browser.*.cmd browser.*.path man.*.cmd man.*.path gpg.*.program gpg.*.defaultkeycommand
  remote.*.uploadpack remote.*.receivepack remote.*.vcs uploadpack.packobjectshook protocol.allow
  protocol.ext.allow sendemail.*.tocmd sendemail.*.cccmd sendemail.*.headercmd
  sendemail.*.sendmailcmd sendemail.*.smtpserver imap.tunnel instaweb.httpd trailer.*.cmd
  trailer.*.command tar.*.command init.templatedir hook.*.command gc.recentobjectshook
  lfs.*.path lfs.*.clean lfs.*.smudge`.split(/\s+/);
const RUNNING_KEY = new RegExp(
  `^(?:${RUNNING_KEYS.join('|').replaceAll('.', '\\.').replaceAll('*\\.', '(?:.*\\.)?')})$`,
  's',
);
const TAKES_A_SWITCH = /^(?:core\.fsmonitor$|pager\.)/;
const SWITCH = /^(?:true|false|yes|no|on|off|[01])$/i;
/** An alias runs a program by `!`, or by handing git a setting or a command. */
const RUNNING_ALIAS = /^!|^-c\s|\s(?:-x|run|foreach)\s|--(?:exec|extcmd|upload-pack|receive-pack)/;

/** What git would run in these repositories, each under a key that changes whenever it does. */
export function gitProgramsOf(repositories: readonly Repository[]): Map<string, GitProgram> {
  const programs = new Map<string, GitProgram>();
  const add = (program: GitProgram, content: string): void =>
    void programs.set(sha256(JSON.stringify([program, content])), program);
  for (const { settings, hooks, unread } of setupsOf(repositories, homedir())) {
    for (const { file, key, value } of settings.filter(runsAProgram)) {
      add({ kind: 'setting', file, setting: key }, value);
    }
    for (const { file } of hooks) {
      if (isExecutable(file)) add({ kind: 'hook', file }, versionOf(file));
    }
    for (const file of unread) add({ kind: 'unread', file }, versionOf(file));
  }
  return programs;
}

function runsAProgram({ key, value }: GitSetting): boolean {
  if (value === '') return false;
  if (TAKES_A_SWITCH.test(key)) return !SWITCH.test(value);
  if (key.startsWith('alias.')) return RUNNING_ALIAS.test(value);
  if (/^submodule\..*\.update$/s.test(key)) return value.startsWith('!');
  if (key.startsWith('url.ext::') || value.startsWith('ext::')) return true;
  return RUNNING_KEY.test(key) || INCLUDE.test(key);
}

/** By content where that is cheap, since installers write the same hooks again and again. */
function versionOf(file: string): string {
  const status = statOf(file);
  const bytes = status && status.size <= MOST_BYTES ? bytesOf(file) : undefined;
  return bytes ? bytes.toString('base64') : `${status?.ctimeMs}:${status?.size}`;
}
