import { join } from 'node:path';
import { hosts } from '../../hosts/pins.ts';
import { output } from '../../process.ts';
import { pluginBinary } from '../../repository.ts';
import { writeTree } from '../../scratch.ts';
import type { Benchmark } from '../benchmark.ts';
import { measure, NODE_START_UP, nodeSubject } from '../measure.ts';

const SCHEDULES = 100;
const ROUNDS = 21;

const benchmark: Benchmark = async (folder) => {
  const env = { HOME: folder, PATH: join(hosts.hermesEnvironment, 'bin') };
  const jobs = Array.from({ length: SCHEDULES }, (_, index) => ({
    id: (0xa0b000000000 + index).toString(16),
    prompt: `Summarise the notes for plot ${index}.`,
    schedule: { kind: 'interval', minutes: 600 + index },
  }));
  writeTree(folder, { '.hermes/cron/jobs.json': JSON.stringify({ jobs }) });
  const [runner, handoff] = [pluginBinary('agent-runner'), join(folder, 'jobs')];
  const node = (...args: string[]) => output(process.execPath, args, { env, cwd: folder });
  await node(
    pluginBinary('automation-adapter'),
    'import',
    join(folder, '.hermes'),
    '--out',
    handoff,
  );
  const grant = [
    '--allow',
    'filesystem:read,hermes:launch,hermes:cron',
    '--confirm',
    'hermes:cron',
  ];
  const added = await node(runner, 'schedule', 'add', '--from', handoff, ...grant);
  if (!added.includes(`Scheduled ${SCHEDULES} jobs`)) throw new Error(added);

  const { startUp, tick, status } = measure(
    {
      startUp: { ...NODE_START_UP, env },
      tick: nodeSubject([runner, 'schedule', 'tick'], { env }),
      status: nodeSubject([runner, 'status'], { env }),
    },
    ROUNDS,
  );
  return [
    {
      what: 'A tick with nothing due against start-up',
      value: tick.seconds / startUp.seconds,
      unit: 'x',
    },
    { what: '`status` against start-up', value: status.seconds / startUp.seconds, unit: 'x' },
  ];
};

export default benchmark;
