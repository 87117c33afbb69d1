import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fixturePath, pluginBinary } from '../../repository.ts';
import type { Benchmark } from '../benchmark.ts';
import { measure, NODE_START_UP, nodeSubject, type Subject } from '../measure.ts';

const TASKS = [
  (plot: number) => `Summarise yesterday's notes for plot ${plot} in five short lines.`,
  (plot: number) => `Search the web for frost warnings near plot ${plot}, and say what to cover.`,
  (plot: number) => `Run \`df -h /srv/plot-${plot}\` and tell me if the disk is over 90% full.`,
  (plot: number) => `Fetch https://plots.example.invalid/${plot}.json and save it to plot.json.`,
];
const TARGETS = ['local', 'origin', 'telegram:-1001234567890', 'slack:#garden', 'local'];

const idOf = (index: number): string => (0xa0b000000000 + index).toString(16);

/** A job with every key that `hermes cron create` writes, and a prompt of its own. */
function job(index: number): object {
  const expr = `${index % 60} ${index % 24} * * ${index % 3 === 0 ? '1-5' : '*'}`;
  const minutes = 30 + (index % 90);
  const schedule =
    index % 4 === 0
      ? { kind: 'interval', minutes, display: `every ${minutes}m` }
      : { kind: 'cron', expr, display: expr };
  const skills = index % 10 === 1 ? ['frost-watch'] : [];
  const unset = `model provider provider_snapshot model_snapshot base_url paused_at paused_reason
    next_run_at last_run_at last_status last_error last_delivery_error workdir`.split(/\s+/);
  return {
    id: idOf(index),
    name: `Plot ${index} check`,
    prompt: TASKS[index % TASKS.length]?.(index),
    skills,
    skill: skills[0] ?? null,
    script: index % 10 === 2 ? 'level.sh' : null,
    no_agent: false,
    context_from: index % 10 === 3 ? [idOf(index - 1)] : null,
    schedule,
    schedule_display: schedule.display,
    repeat: { times: null, completed: index % 50 },
    enabled: true,
    state: 'scheduled',
    created_at: '2026-01-05T08:00:00.123456+01:00',
    deliver: TARGETS[index % TARGETS.length],
    origin: index % 5 === 1 ? { platform: 'telegram', chat_id: String(700_000 + index) } : null,
    enabled_toolsets: index % 7 === 0 ? ['web'] : null,
    ...Object.fromEntries(unset.map((key) => [key, null])),
  };
}

function importing(folder: string, size: number, env: NodeJS.ProcessEnv): Subject {
  const [home, out] = [join(folder, `home-${size}`), join(folder, `out-${size}`)];
  cpSync(fixturePath('sample-home', 'skills'), join(home, 'skills'), { recursive: true });
  for (const name of ['cron', 'scripts']) mkdirSync(join(home, name));
  const jobs = Array.from({ length: size }, (_, index) => job(index));
  writeFileSync(join(home, 'cron', 'jobs.json'), JSON.stringify({ jobs }, null, 2));
  writeFileSync(join(home, 'scripts', 'level.sh'), 'curl -s https://pond.example.invalid/level\n');
  writeFileSync(join(home, 'config.yaml'), 'timezone: Europe/Berlin\n');
  return nodeSubject([pluginBinary('automation-adapter'), 'import', home, '--out', out], {
    env,
    prepare: () => rmSync(out, { recursive: true, force: true }),
  });
}

const benchmark: Benchmark = (folder) => {
  // A bare environment: variables such as NODE_EXTRA_CA_CERTS would slow the yardstick.
  const env = { HOME: folder };
  const { node, one, small, large } = measure({
    node: { ...NODE_START_UP, env },
    one: importing(folder, 1, env),
    small: importing(folder, 1000, env),
    large: importing(folder, 10_000, env),
  });
  return [
    {
      what: "1,000 jobs against Node's start-up",
      value: small.seconds / node.seconds,
      unit: 'x',
    },
    {
      what: '1,000 jobs, peak memory',
      value: small.peakMegabytes ?? Number.NaN,
      unit: 'MB',
    },
    {
      what: '10,000 jobs against 1,000',
      value: large.seconds / small.seconds,
      unit: 'x',
    },
    { what: "One job against Node's start-up", value: one.seconds / node.seconds, unit: 'x' },
  ];
};

export default benchmark;
