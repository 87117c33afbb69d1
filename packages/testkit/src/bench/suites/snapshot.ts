import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'tsup';
import { REPOSITORY_ROOT } from '../../repository.ts';
import { writeTree } from '../../scratch.ts';
import type { Benchmark } from '../benchmark.ts';
import { measure, NODE_START_UP, nodeSubject } from '../measure.ts';

const FILES = 10_000;
const ROUNDS = 15;

/** The least that Node can do to find what changed. */
const STAT_ALL = `const folders = ['.'];
for (const folder of folders)
  for (const name of fs.readdirSync(folder))
    if (name !== '.git' && fs.lstatSync(folder + '/' + name).isDirectory()) folders.push(folder + '/' + name);`;

const benchmark: Benchmark = async (folder) => {
  const project = join(folder, 'project');
  const files = Array.from({ length: FILES }, (_, at): [string, string] => [
    `package-${at % 20}/src/part-${at % 500}/module-${at}.ts`,
    `export const value = ${at};\n`.repeat(80),
  ]);
  writeTree(project, Object.fromEntries(files));
  const env = { PATH: process.env.PATH, HOME: folder };
  const commit =
    'git init -q; git add .; git -c user.name=B -c user.email=b@example.test -c gc.auto=0 commit -qm All';
  // Git reads again the files that are as new as its index.
  execFileSync('sh', ['-ec', `${commit}; sleep 2; git status`], { cwd: project, env });

  await build({
    entry: { snapshot: join(REPOSITORY_ROOT, 'packages/supervisor/test/take-snapshot.ts') },
    outDir: folder,
    outExtension: () => ({ js: '.mjs' }),
    format: 'esm',
    target: 'node20',
    noExternal: [/.*/],
    config: false,
    silent: true,
    esbuildOptions: (options) => void (options.conditions = ['@ouroboros-hermes/source']),
  });
  const into = (state: string): string[] => [
    join(folder, 'snapshot.mjs'),
    project,
    join(folder, state),
  ];
  const prepare = (): void => rmSync(join(folder, 'fresh'), { recursive: true, force: true });
  const status = { program: 'git', args: ['status'], cwd: project, env };
  const { second, floor, git, node } = measure(
    {
      second: nodeSubject(into('kept')),
      floor: nodeSubject(['--eval', STAT_ALL], { cwd: project }),
      git: status,
      node: NODE_START_UP,
    },
    ROUNDS,
  );
  const { first } = measure({ first: nodeSubject(into('fresh'), { prepare }) }, 3);
  return [
    {
      what: "A second snapshot of 10,000 files, as a process / (`git status` + Node's start-up)",
      value: second.seconds / (git.seconds + node.seconds),
      unit: 'x',
    },
    {
      what: "The same, less Node's start-up / `git status`",
      value: (second.seconds - node.seconds) / git.seconds,
      unit: 'x',
    },
    {
      what: 'Only listing and `lstat` in Node, less its start-up / `git status`',
      value: (floor.seconds - node.seconds) / git.seconds,
      unit: 'x',
    },
    { what: 'The first snapshot / the second', value: first.seconds / second.seconds, unit: 'x' },
  ];
};

export default benchmark;
