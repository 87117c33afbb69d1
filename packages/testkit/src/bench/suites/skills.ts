import { appendFileSync, cpSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { HERMES_SOURCE_PIN, hermesEnvironment, hosts } from '../../hosts/pins.ts';
import { pluginBinary } from '../../repository.ts';
import type { Benchmark } from '../benchmark.ts';
import { measure, NODE_START_UP, nodeSubject, type Subject } from '../measure.ts';

const LIBRARIES = ['skills', 'optional-skills'];
/** Of middling size, with a script, fences and prose. */
const ONE_SKILL = 'skills/research/arxiv';

const READ_AND_HASH = `
  const { readdirSync, readFileSync } = require('node:fs');
  const { createHash } = require('node:crypto');
  (function walk(folder) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = folder + '/' + entry.name;
      if (entry.isDirectory()) walk(path);
      else createHash('sha256').update(readFileSync(path)).digest('hex');
    }
  })(process.argv[1]);`;

const SKILLS_GUARD = `
import pathlib, sys
from tools.skills_guard import scan_skill
for page in pathlib.Path(sys.argv[1]).rglob("SKILL.md"):
    scan_skill(page.parent)`;

function copySkills(to: string): void {
  for (const name of LIBRARIES) {
    cpSync(join(hosts.hermesSource, name), join(to, name), { recursive: true });
  }
}

/** Equal skills would be analysed only once. */
function copyAsOthers(to: string): void {
  copySkills(to);
  for (const path of readdirSync(to, { recursive: true, encoding: 'utf8' })) {
    if (path.endsWith('/SKILL.md')) appendFileSync(join(to, path), `\n${basename(to)}\n`);
  }
}

const benchmark: Benchmark = async (folder) => {
  const [once, tenTimes] = [join(folder, 'once'), join(folder, 'ten-times')];
  copySkills(once);
  for (let copy = 0; copy < 10; copy += 1) copyAsOthers(join(tenTimes, `copy-${copy}`));

  // A bare environment: variables such as NODE_EXTRA_CA_CERTS would slow the yardsticks.
  const env = { HOME: folder, PYTHONDONTWRITEBYTECODE: '1' };
  const state = join(folder, 'state');
  const again = (path: string, ...flags: string[]): Subject =>
    nodeSubject([pluginBinary('skill-assimilator'), 'inspect', path, '--json', ...flags], { env });
  const inspecting = (path: string): Subject => ({
    ...again(path, '--state-dir', state),
    prepare: () => rmSync(state, { recursive: true, force: true }),
  });

  const { node, one, floor, all, repeated, edited } = measure({
    node: { ...NODE_START_UP, env },
    one: inspecting(join(once, ONE_SKILL)),
    floor: nodeSubject(['--eval', READ_AND_HASH, once], { env }),
    all: inspecting(once),
    edited: {
      ...again(once),
      prepare: () => appendFileSync(join(once, ONE_SKILL, 'SKILL.md'), '\n'),
    },
    repeated: again(once),
  });
  const whole = measure(
    { first: inspecting(hosts.hermesSource), repeated: again(hosts.hermesSource) },
    3,
  );
  const python = join(hermesEnvironment(HERMES_SOURCE_PIN), 'bin', 'python');
  // These take so long that one round evens out by itself.
  const { guard, many } = measure(
    {
      guard: { program: python, args: ['-c', SKILLS_GUARD, once], env },
      many: inspecting(tenTimes),
    },
    1,
  );
  return [
    {
      what: "Hermes's `skills_guard` against all skills",
      value: guard.seconds / all.seconds,
      unit: 'x',
    },
    {
      what: 'All skills, the first time, against the floor',
      value: all.seconds / floor.seconds,
      unit: 'x',
    },
    {
      what: 'All skills, repeated, against the floor',
      value: repeated.seconds / floor.seconds,
      unit: 'x',
    },
    {
      what: 'All skills, one of them edited, against the floor',
      value: edited.seconds / floor.seconds,
      unit: 'x',
    },
    {
      what: 'The whole repository with its plugins, the first time against repeated',
      value: whole.first.seconds / whole.repeated.seconds,
      unit: 'x',
    },
    {
      what: 'All skills, peak memory',
      value: all.peakMegabytes ?? Number.NaN,
      unit: 'MB',
    },
    {
      what: "One skill against Node's start-up",
      value: one.seconds / node.seconds,
      unit: 'x',
    },
    {
      what: 'Ten times the skills against all skills',
      value: many.seconds / all.seconds,
      unit: 'x',
    },
    {
      what: 'Ten times the skills, peak memory',
      value: many.peakMegabytes ?? Number.NaN,
      unit: 'MB',
    },
  ];
};

export default benchmark;
