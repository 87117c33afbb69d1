import { words } from '../../words.ts';
import { type SimpleCommand, isFlag, toCommand } from './command.ts';

interface Wrapper {
  valueFlags: ReadonlySet<string>;
  /** How many operands of its own come before the command. */
  operands: number;
  /** The package manager, where the wrapper first fetches what it runs. */
  fetchesFrom?: string;
  /** Whether it hands the command further operands from its input. */
  passesInput?: boolean;
}

function wrappers(names: string, flags = '', more: Partial<Wrapper> = {}): [string, Wrapper][] {
  const wrapper = { valueFlags: words(flags), operands: 0, ...more };
  return names.split(', ').map((name) => [name, wrapper]);
}

const UV_FLAGS = '--with --from --python -p --project --directory --extra --group --env-file';

/** Programs that run the rest of their arguments as a command. */
const WRAPPERS = new Map([
  ...wrappers('sudo, doas', '-u -g -h -p -C -D'),
  ...wrappers('env', '-u -C'),
  ...wrappers('sshpass', '-p -f -d'),
  ...wrappers('proxychains, proxychains4, torsocks, wsl', '-f -d -u'),
  ...wrappers('nohup, time, exec, command, builtin, setsid, stdbuf, caffeinate, busybox, xvfb-run'),
  ...wrappers('nice, ionice, watch', '-n -c'),
  ...wrappers('timeout, gtimeout, flock, chroot', '-s -k -w', { operands: 1 }),
  ...wrappers('xargs, parallel', '-I -n -P -L -d -a -j', { passesInput: true }),
  ...wrappers('uv run', UV_FLAGS),
  ...wrappers('poetry run, pipenv run, pdm run, bundle exec, pnpm exec, npm exec, dotenv'),
  ...wrappers('conda run, mamba run, micromamba run', '-n -p'),
  ...wrappers('op run, doppler run', '--env-file'),
  ...wrappers('docker exec, podman exec', '-e -u -w', { operands: 1 }),
  ...wrappers('npx, bunx, pnpm dlx, yarn dlx', '-p --package', { fetchesFrom: 'npm' }),
  ...wrappers('uvx, pipx run', `${UV_FLAGS} --spec`, { fetchesFrom: 'pip' }),
]);

export function wrapperOf({ program, args }: SimpleCommand): Wrapper | undefined {
  return WRAPPERS.get(program) ?? WRAPPERS.get(`${program} ${args[0]}`);
}

/** The command inside a wrapper, if this is one and it holds one. */
export function unwrap(command: SimpleCommand): SimpleCommand | undefined {
  const wrapper = wrapperOf(command);
  const { program, args } = command;
  if (!wrapper || (program === 'command' && /^-[vV]$/.test(args[0] ?? ''))) return undefined;
  let skipped = WRAPPERS.has(program) ? 0 : -1;
  const start = args.findIndex((arg, at) => {
    if (isFlag(arg) || wrapper.valueFlags.has(args[at - 1] ?? '') || /^\w+=/.test(arg))
      return false;
    return ++skipped > wrapper.operands;
  });
  if (start < 0) return undefined;
  const [name = '', ...rest] = args.slice(start);
  const unversioned = wrapper.fetchesFrom ? name.replace(/(?<=.)@[\w.^~-]+$/, '') : name;
  return toCommand([...unversioned.split(' '), ...rest], command);
}

/** `xargs rm old.tmp` also removes whatever its input names, unless a mark says where that goes. */
export function withOperandsFromInput(
  command: SimpleCommand,
  wrapped: SimpleCommand,
): SimpleCommand {
  if (!wrapperOf(command)?.passesInput) return wrapped;
  const { args } = command;
  const own = args.slice(0, args.length - wrapped.args.length);
  const hasMark = own.some((arg) => arg.startsWith('-I')) || args.some((arg) => arg.includes('{}'));
  return hasMark ? wrapped : { ...wrapped, args: [...wrapped.args, '$input'] };
}
