import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type Benchmark, formatFigures } from '../bench/benchmark.ts';
import { installHosts } from '../hosts/install.ts';
import { isOffline, runOffline } from '../hosts/offline.ts';

const SUITES = join(import.meta.dirname, '..', 'bench', 'suites');

const known = readdirSync(SUITES).map((file) => basename(file, '.ts'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = chosen.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}`);
  process.exit(2);
}

if (!isOffline()) {
  await installHosts();
  process.exit(runOffline(process.execPath, [...process.execArgv, ...process.argv.slice(1)]));
}

console.log(
  `Node ${process.version}, ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}`,
);
for (const name of chosen) {
  const { default: benchmark } = (await import(join(SUITES, `${name}.ts`))) as {
    default: Benchmark;
  };
  const folder = mkdtempSync(join(tmpdir(), 'oh-bench-'));
  try {
    console.log(`\n## ${name}\n\n${formatFigures(await benchmark(folder))}`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
