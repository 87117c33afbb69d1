import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { run } from '../process.ts';
import { pack, type PublishedPackage, publishedPackages, toolPath } from '../release/workspace.ts';

async function check({ name, folder, isPlugin }: PublishedPackage, into: string): Promise<void> {
  const tarball = await pack(folder, into);
  const results = [await run(toolPath('publint'), ['run', tarball, '--strict'])];
  // A plugin is a program: it has no types to check.
  if (!isPlugin) results.push(await run(toolPath('attw'), [tarball, '--profile', 'esm-only']));
  const failures = results.filter(({ code }) => code !== 0);
  console.log(`${name}: ${failures.length === 0 ? 'ok' : 'failed'}`);
  for (const { stdout, stderr } of failures) console.error(stdout + stderr);
  if (failures.length > 0) process.exitCode = 1;
}

const tarballs = mkdtempSync(join(tmpdir(), 'oh-pack-'));
try {
  await Promise.all(publishedPackages().map((published) => check(published, tarballs)));
} finally {
  rmSync(tarballs, { recursive: true, force: true });
}
