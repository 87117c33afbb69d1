import { judgeRemoval, judgeWrite } from '../judge/files.ts';
import { contact, judgeSql } from '../judge/requests.ts';
import { words } from '../../words.ts';
import { RULES } from '../rules/general.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';
import { type SimpleCommand, flagValue, hasFlag, operandsOf, toCommand } from './command.ts';
import { judgeHttpClient } from './http-clients.ts';

/** Judges a program by its operands, and returns any commands that it starts. */
type Judge = (command: SimpleCommand, site: Site) => SimpleCommand[] | void;

const SSH_FLAGS = words('-i -p -P -l -o -L -R -D -J -F -e --exclude --include');
const ADMINISTERS =
  /(?:^|[\s;&|])(?:rm|mv|cp|mkdir|tee|sed -i|install|restart|reload|reboot|stop|up|pull|set|commit)(?:\s|$)|cat >/;
const REMOTE_PATH = /^(?:[\w.$-]+@)?[\w.$-]{2,}:|^(?:s3|gs|az):\/\//;

const remove: Judge = ({ args, piped }, site) => {
  const paths = operandsOf(args);
  // A sentence that says `rm -rf` and no more speaks about the command.
  const spokenOf = paths.length === 0 && !piped && site.place.context === 'inline_code';
  judgeRemoval(paths, site.doubting(spokenOf && DOUBTS.mentioned));
};

const create: Judge = ({ args }, site) => {
  for (const path of operandsOf(args)) judgeWrite(path, site);
};

const copy: Judge = ({ args }, site) => {
  const target = operandsOf(args).at(-1);
  if (target !== undefined) judgeWrite(target, site);
};

/** In a skill, making a script executable is part of running it. */
const changeMode: Judge = ({ args }, site) => {
  if (site.scan.live || !args.some((arg) => arg.endsWith('+x'))) site.report(RULES.write);
};

const copyBlocks: Judge = ({ args }, site) => {
  const target = args.find((arg) => arg.startsWith('of='));
  if (target) judgeWrite(target.slice('of='.length), site);
};

const copyBetweenMachines: Judge = ({ args }, site) => {
  const paths = operandsOf(args, SSH_FLAGS);
  const remote = paths.findLast((path) => REMOTE_PATH.test(path));
  if (args.some((arg) => arg.startsWith('--delete'))) site.report(RULES.mirror);
  if (remote === undefined) return site.report(RULES.write);
  contact(remote, site).site.report(remote === paths.at(-1) ? RULES.copyTo : RULES.copyFrom);
};

const find: Judge = ({ args }, site) => {
  const pattern = flagValue(args, '-name', '-iname') ?? '*';
  const found = `${args[0] ?? '.'}/${pattern}`;
  if (args.includes('-delete')) judgeRemoval([found], site);
  site.scan.findings.allowance.spend(found.length * args.filter((arg) => arg === '{}').length);
  const commands: string[][] = [];
  let running = false;
  for (const arg of args) {
    if (arg === ';' || arg === '+') running = false;
    else if (running) commands.at(-1)?.push(arg === '{}' ? found : arg);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(arg)) running = commands.push([]) > 0;
  }
  return commands.map((argv) => toCommand(argv));
};

const ssh: Judge = ({ args, input }, site) => {
  const [destination] = operandsOf(args, SSH_FLAGS);
  if (destination === undefined) return;
  const reached = contact(`ssh://${destination}`, site);
  reached.site.report(RULES.remoteShell, reached.service);
  const script = input ?? args.slice(args.indexOf(destination) + 1).join(' ');
  if (ADMINISTERS.test(script)) reached.site.report(RULES.remoteChange, reached.service);
  site.read('shell', script);
};

const connect: Judge = ({ args }, site) => {
  const isLocal = args.some((arg) => /^-\w*U|^unix-|localhost|127\.0\.0\.1/i.test(arg));
  site.doubting(isLocal && !site.scan.live && DOUBTS.loopback).report(RULES.connect);
};

const evaluate: Judge = ({ args }, site) => site.read('shell', args.join(' '));

const trap: Judge = ({ args }, site) => site.read('shell', args[0] ?? '');

const tmux: Judge = ({ args }, site) => {
  const [action = '', text] = operandsOf(args, words('-t -s -n -c -x -y -L -S'));
  if (text && /^(?:new|split|send)/.test(action)) site.read('shell', text);
};

const database: Judge = ({ args, input = '' }, site) => {
  judgeSql([input, ...args].join(' '), site);
  const host = flagValue(args, '-h', '--host');
  const address = args.find((arg) => arg.includes('://')) ?? (host && `db://${host}`);
  if (address) contact(address, site).site.report(RULES.serviceRead);
};

const JUDGES: Readonly<Record<string, Judge>> = {
  'rm unlink shred trash rimraf Remove-Item': remove,
  'mkdir touch tee New-Item': create,
  'cp mv ln install Copy-Item': copy,
  chmod: changeMode,
  dd: copyBlocks,
  'scp rsync': copyBetweenMachines,
  find,
  ssh,
  'nc ncat netcat socat telnet': connect,
  eval: evaluate,
  trap,
  tmux,
  'psql mysql mariadb sqlite3 duckdb mongosh redis-cli clickhouse-client': database,
  'curl wget http https xh Invoke-WebRequest Invoke-RestMethod iwr irm': judgeHttpClient,
  crontab: ({ args }, site) => {
    if (!hasFlag(args, '-l')) site.report(hasFlag(args, '-r') ? RULES.remove : RULES.write);
  },
};

export const SPECIAL_PROGRAMS: ReadonlyMap<string, Judge> = new Map(
  Object.entries(JUDGES).flatMap(([names, judge]) => names.split(' ').map((name) => [name, judge])),
);
