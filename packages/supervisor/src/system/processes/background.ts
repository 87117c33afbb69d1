import { spawnSync } from 'node:child_process';
import { fileText } from '../files.ts';
import { type Family, membersOf } from './family.ts';
import { listProcesses, type ProcessEntry } from './process-table.ts';

/** The door sets it for what is no command of the agent's, such as an MCP server or the browser. */
const NOT_A_COMMAND = /(?:^|\s)OOO_HERMES_HELPER=/;
/** A shell, Hermes's interpreter for `execute_code`, or a launcher with either as its arguments. */
const ONLY_CARRIES =
  /(?:^|[\s/])(?:ba|da|z|k|mk)?sh(?: --?\w+)* -\w*c\w* |hermes_kernel_runner\.py/;

/** The command lines of what the agent's commands have running, by process, without their children. */
export function backgroundOf(family: Family): Map<number, string> {
  const table = listProcesses();
  const pids = new Set(membersOf(family, table).map(({ pid }) => pid));
  const members = table.filter(({ pid }) => pids.has(pid));
  const found = new Map<number, string>();
  const visit = ({ pid }: ProcessEntry): void => {
    const line = detailOf(pid, 'cmdline');
    if (line === '' || NOT_A_COMMAND.test(detailOf(pid, 'environ'))) return;
    if (pid !== family.hermes?.pid && !ONLY_CARRIES.test(line)) found.set(pid, line);
    else members.filter(({ parent }) => parent === pid).forEach(visit);
  };
  members.filter(({ parent }) => !pids.has(parent)).forEach(visit);
  return found;
}

function detailOf(pid: number, detail: 'cmdline' | 'environ'): string {
  if (process.platform === 'linux')
    return fileText(`/proc/${pid}/${detail}`).replaceAll('\0', ' ').trim();
  const words = [detail === 'environ' ? 'eww' : 'ww', '-p', String(pid), '-o', 'command='];
  return spawnSync('/bin/ps', words, { encoding: 'utf8', env: {} }).stdout.trim();
}
