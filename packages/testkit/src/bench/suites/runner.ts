import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeHermesHome } from '../../hosts/hermes-home.ts';
import { ScratchUser } from '../../hosts/scratch-user.ts';
import { call, callDeferred, say } from '../../model/script.ts';
import { ScriptedModel } from '../../model/scripted-model.ts';
import { run, type RunResult } from '../../process.ts';
import { pluginBinary } from '../../repository.ts';
import { writeTree } from '../../scratch.ts';
import type { Benchmark, Figure } from '../benchmark.ts';
import { measure, median, NODE_START_UP, nodeSubject } from '../measure.ts';

const ANSWER = 'Finished.';
const TOOL_CALLS = 200;
const SESSIONS = 1000;

/** A Hermes plugin whose tool prints 20 MiB and returns 1 MB. */
const LOUD_TOOL = `import os
def shout(_arguments, **_):
    for _ in range(20):
        os.write(1, b"a line of output, 32 bytes long\\n" * 32768)
    return "a line of the result, 30 long\\n" * 33334
def register(context):
    schema = {"name": "shout", "description": "Shouts.", "parameters": {"type": "object"}}
    context.register_tool("shout", "loud", schema, shout)`;

const benchmark: Benchmark = async (folder) => {
  const model = await ScriptedModel.start();
  const user = new ScratchUser(folder);
  writeHermesHome(join(user.home, '.hermes'), model.url);
  await user.install('agent-runner');
  // Both sides then offer the model the same tools.
  const scopes = ['filesystem:read', 'filesystem:write', 'hermes:launch', 'hermes:plugin-tools'];
  await user.trust('hermes-agent-runner', scopes);

  const names = Array.from({ length: TOOL_CALLS }, (_, index) => `note-${index}.txt`);
  writeTree(user.project, Object.fromEntries(names.map((name) => [name, name])));
  const reads = names.map((path) => call('read_file', { path }));
  writeHermesHome(join(user.root, 'bare-home'), model.url);
  const oneTurn = await againstBare(user, model.on('One turn.', say(ANSWER)), 7);
  const many = model.on('Many calls.', ...reads, say(ANSWER));
  const manyCalls = await againstBare(user, many, 3);
  const manyByShell = await againstBare(user, many, 3, { HERMES_NATIVE_FILE_READ: '0' });
  const figures: Figure[] = [
    {
      what: 'One turn, supervised / bare `hermes chat -Q`',
      value: oneTurn,
      unit: 'x',
    },
    {
      what: `${TOOL_CALLS} small reads, time added to bare Hermes`,
      value: (manyCalls - 1) * 100,
      unit: '%',
    },
    {
      what: 'The same, where bare Hermes too reads through its shell',
      value: (manyByShell - 1) * 100,
      unit: '%',
    },
    {
      what: "One turn through Ouroboros's stand-in, time added to a supervised one",
      value: ((await standInAgainstRun(user)) - 1) * 100,
      unit: '%',
    },
    {
      what: "Supervisor's peak memory while 1 GB of output passes",
      value: await peakUnderOutput(user, model),
      unit: 'MB',
    },
    {
      what: `\`status\` over ${SESSIONS} sessions / Node's start-up`,
      value: await listing(user),
      unit: 'x',
    },
  ];
  await model.close();
  return figures;
};

export default benchmark;

/** These runs are long enough for the machine's load to change, so each pair runs side by side. */
async function againstBare(
  user: ScratchUser,
  prompt: string,
  rounds: number,
  variables: NodeJS.ProcessEnv = {},
): Promise<number> {
  const shared = ['--toolsets', 'file', '--max-turns', '500'];
  // Linux shares the processor out by session, and a supervisor has one of its own.
  const bare = ['--wait', 'hermes', 'chat', '-Q', '--yolo', '-q', prompt, ...shared];
  const env = { ...user.env, ...variables, HERMES_HOME: join(user.root, 'bare-home') };
  const ratios: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const [supervised, alone] = await Promise.all([
      timed(user.binary('agent-runner', ['run', prompt, '--sandbox', 'required', ...shared])),
      timed(run('setsid', bare, { cwd: user.project, env })),
    ]);
    ratios.push(supervised / alone);
  }
  return median(ratios);
}

async function standInAgainstRun(user: ScratchUser): Promise<number> {
  const on = await user.binary('agent-runner', ['runtime', 'on', '--json']);
  const { launcher } = JSON.parse(on.stdout) as { launcher: string };
  const asWorker = ['chat', '--yolo', '-Q', '--source', 'tool', '-q', 'One turn.'];
  const ratios: number[] = [];
  for (let round = 0; round < 9; round++) {
    const [standIn, supervised] = await Promise.all([
      timed(run(launcher, asWorker, { cwd: user.project, env: user.env })),
      timed(user.binary('agent-runner', ['run', 'One turn.'])),
    ]);
    ratios.push(standIn / supervised);
  }
  await user.binary('agent-runner', ['runtime', 'off']);
  return median(ratios);
}

async function timed(running: Promise<RunResult>): Promise<number> {
  const start = performance.now();
  const { stdout, stderr } = await running;
  if (!stdout.includes(ANSWER)) throw new Error(`The run did not finish:\n${stdout}\n${stderr}`);
  return performance.now() - start;
}

async function peakUnderOutput(user: ScratchUser, model: ScriptedModel): Promise<number> {
  const home = join(user.root, 'loud-home');
  writeHermesHome(home, model.url, { plugins: { enabled: ['loud'] } });
  writeTree(home, {
    'plugins/loud/plugin.yaml': 'name: loud',
    'plugins/loud/__init__.py': LOUD_TOOL,
  });
  const shouts = Array.from({ length: 52 }, (_, index) => callDeferred('shout', { index }));
  const flags = ['--home', home, '--confirm', 'hermes:plugin-tools', '--detach', '--json'];
  const { stdout } = await user.binary('agent-runner', [
    'run',
    model.on('Be loud.', ...shouts, say(ANSWER)),
    ...flags,
  ]);
  const { log } = (JSON.parse(stdout) as { artifacts: { log: string } }).artifacts;
  const pid = /"supervisor":\{"pid":(\d+)/.exec(readFileSync(log, 'utf8'))?.[1];

  let peak = Number.NaN;
  for (let now = highWaterMark(pid); now !== undefined; now = highWaterMark(pid)) {
    peak = now;
    await sleep(5);
  }
  const dropped = /\[(\d+) more bytes/.exec(
    readFileSync(join(log, '..', 'stdout.txt'), 'utf8'),
  )?.[1];
  if (!(Number(dropped) > 2 ** 30)) throw new Error(`Only ${dropped} bytes passed.`);
  return peak;
}

function highWaterMark(pid: string | undefined): number | undefined {
  try {
    const kilobytes = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
    return kilobytes === undefined ? undefined : Number(kilobytes) / 1024;
  } catch {
    return undefined;
  }
}

/** Lists copies of one real session, as JSON, which leaves none out. */
async function listing(user: ScratchUser): Promise<number> {
  const { stdout } = await user.binary('agent-runner', ['run', 'One turn.', '--json']);
  const { session_id, artifacts } = JSON.parse(stdout) as {
    session_id: string;
    artifacts: { log: string };
  };
  const stateDir = join(user.root, 'many');
  for (let index = 0; index < SESSIONS; index++) {
    const id = index.toString(16).padStart(12, '0');
    mkdirSync(join(stateDir, 'sessions', id), { recursive: true });
    for (const name of ['log.jsonl', 'summary.json']) {
      const text = readFileSync(join(artifacts.log, '..', name), 'utf8');
      writeFileSync(join(stateDir, 'sessions', id, name), text.replaceAll(session_id, id));
    }
  }
  const status = nodeSubject(
    [pluginBinary('agent-runner'), 'status', '--json', '--state-dir', stateDir],
    { env: user.env },
  );
  const samples = measure({ status, node: { ...NODE_START_UP, env: user.env } }, 21);
  return samples.status.seconds / samples.node.seconds;
}
