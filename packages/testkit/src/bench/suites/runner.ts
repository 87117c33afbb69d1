import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeHermesHome } from '../../hosts/hermes-home.ts';
import { ScratchUser } from '../../hosts/scratch-user.ts';
import { call, say } from '../../model/script.ts';
import { ScriptedModel } from '../../model/scripted-model.ts';
import type { RunResult } from '../../process.ts';
import { pluginBinary } from '../../repository.ts';
import { writeTree } from '../../scratch.ts';
import type { Benchmark, Figure } from '../benchmark.ts';
import { measure, median, NODE_START_UP, nodeSubject } from '../measure.ts';

const ANSWER = 'Finished.';
const TOOL_CALLS = 200;
const SESSIONS = 1000;

/** Elapsed time is what a user feels; processor time stays true on a busy machine. */
const CLOCKS = ['elapsed', 'processor'] as const;
type Times = Record<(typeof CLOCKS)[number], number>;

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
  const greeting = model.on('One turn.', say(ANSWER));
  // The first start fills the home and the file cache.
  await timed(() => user.hermes(['chat', '-Q', '-q', greeting]));
  const oneTurn = await againstBare(user, greeting, 5);
  const manyCalls = await againstBare(user, model.on('Many calls.', ...reads, say(ANSWER)), 3);
  const figures: Figure[] = [
    ...CLOCKS.map((clock): Figure => ({
      what: `One turn, supervised / bare \`hermes chat -Q\`, ${clock} time`,
      value: oneTurn[clock],
      unit: 'x',
      target: { atMost: 1.25 },
    })),
    ...CLOCKS.map((clock): Figure => ({
      what: `${TOOL_CALLS} small tool calls, ${clock} time added to bare Hermes`,
      value: (manyCalls[clock] - 1) * 100,
      unit: '%',
      target: { atMost: 10 },
    })),
    {
      what: "Supervisor's peak memory while 1 GB of output passes",
      value: await peakUnderOutput(user, model),
      unit: 'MB',
      target: { atMost: 120 },
    },
    {
      what: `\`status\` over ${SESSIONS} sessions / Node's start-up`,
      value: await listing(user),
      unit: 'x',
      target: { atMost: 4 },
    },
  ];
  await model.close();
  return figures;
};

export default benchmark;

/** `measure` would block the scripted model, which lives in this process. */
async function againstBare(user: ScratchUser, prompt: string, rounds: number): Promise<Times> {
  const shared = ['--toolsets', 'file', '--max-turns', '500'];
  const pairs: [supervised: Times, bare: Times][] = [];
  for (let round = 0; round < rounds; round++) {
    pairs.push([
      await timed(() => user.binary('agent-runner', ['run', prompt, ...shared])),
      await timed(() => user.hermes(['chat', '-Q', '--yolo', '-q', prompt, ...shared])),
    ]);
  }
  const ratio = (clock: keyof Times): number =>
    median(pairs.map(([supervised, bare]) => supervised[clock] / bare[clock]));
  return { elapsed: ratio('elapsed'), processor: ratio('processor') };
}

async function timed(run: () => Promise<RunResult>): Promise<Times> {
  const start = { elapsed: performance.now(), processor: ticksOfChildren() };
  const { stdout, stderr } = await run();
  if (!stdout.includes(ANSWER)) throw new Error(`The run did not finish:\n${stdout}\n${stderr}`);
  return {
    elapsed: performance.now() - start.elapsed,
    processor: ticksOfChildren() - start.processor,
  };
}

/** User and system time of all ended descendants: the command, its supervisor and Hermes. */
function ticksOfChildren(): number {
  const fields = readFileSync('/proc/self/stat', 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return Number(fields[13]) + Number(fields[14]);
}

async function peakUnderOutput(user: ScratchUser, model: ScriptedModel): Promise<number> {
  const home = join(user.root, 'loud-home');
  writeHermesHome(home, model.url, { plugins: { enabled: ['loud'] } });
  writeTree(home, {
    'plugins/loud/plugin.yaml': 'name: loud',
    'plugins/loud/__init__.py': LOUD_TOOL,
  });
  const shouts = Array.from({ length: 52 }, (_, index) => call('shout', { index }));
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
