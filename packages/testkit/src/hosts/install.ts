import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { output } from '../process.ts';
import { REPOSITORY_ROOT } from '../repository.ts';
import {
  HERMES_PIN,
  HERMES_RELEASES,
  HERMES_SOURCE_PIN,
  hermesEnvironment,
  hosts,
  MYPY_PIN,
  OUROBOROS_PIN,
  REPACK,
  RUFF_PIN,
} from './pins.ts';
import { findPython } from './python.ts';

/** Installs the pinned hosts outside the repository. Later calls find them there. */
export async function installHosts(): Promise<void> {
  for (const release of new Set([HERMES_PIN, ...Object.keys(HERMES_RELEASES)]))
    await once(hermesEnvironment(release), (folder) => installHermes(folder, release));
  await once(hosts.ouroborosEnvironment, (folder) =>
    installPackage(folder, `ouroboros-ai==${OUROBOROS_PIN}`),
  );
  await once(hosts.hermesSource, unpackHermesSource);
}

/** One test builds the plugins from a git URL, for which npm first installs the root's tools. */
export function fillNpmCache(): Promise<void> {
  const manifest = readFileSync(join(REPOSITORY_ROOT, 'package.json'));
  const name = `npm-${createHash('sha256').update(manifest).digest('hex').slice(0, 12)}`;
  return once(join(dirname(hosts.hermesSource), name), async (folder) => {
    writeFileSync(join(folder, 'package.json'), manifest);
    await output('npm', ['install', '--ignore-scripts'], { cwd: folder });
    rmSync(join(folder, 'node_modules'), { recursive: true });
  });
}

export function installPythonCheckers(): Promise<void> {
  return once(hosts.pythonCheckers, (folder) =>
    installPackage(folder, `ruff==${RUFF_PIN}`, `mypy==${MYPY_PIN}`),
  );
}

/** The marker is written last, so an interrupted install starts over. */
async function once(folder: string, install: (folder: string) => Promise<void>): Promise<void> {
  const marker = join(folder, '.installed');
  if (existsSync(marker)) return;
  console.error(`Installing ${folder}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  await install(folder);
  writeFileSync(marker, '');
}

async function installPackage(environment: string, ...requirements: string[]): Promise<void> {
  await output(await findPython(), ['-m', 'venv', environment]);
  await output(join(environment, 'bin', 'pip'), ['install', '--quiet', ...requirements]);
}

/** Takes only a wheel, so that installing runs none of its code. */
async function installHermes(folder: string, release: string): Promise<void> {
  const { distribution = REPACK, version = release, sha256 } = HERMES_RELEASES[release] ?? {};
  const pin = join(folder, 'pin.txt');
  writeFileSync(pin, `${distribution}==${version}${sha256 ? ` --hash=sha256:${sha256}` : ''}`);
  await download(folder, '--only-binary', distribution, '--requirement', pin);
  const wheel = readdirSync(folder).find((name) => name.endsWith('.whl')) ?? '';
  // Hermes's own installer brings the MCP client too.
  await installPackage(folder, `${join(folder, wheel)}[mcp]`);
}

async function unpackHermesSource(folder: string): Promise<void> {
  await download(folder, '--no-binary', 'hermes-agent', `hermes-agent==${HERMES_SOURCE_PIN}`);
  const archive = join(folder, `hermes_agent-${HERMES_SOURCE_PIN}.tar.gz`);
  await output('tar', ['-xzf', archive, '--strip-components=1', '-C', folder]);
  rmSync(archive);
}

async function download(folder: string, ...what: string[]): Promise<void> {
  const flags = ['--quiet', '--no-deps', '--dest', folder];
  await output(await findPython(), ['-m', 'pip', 'download', ...flags, ...what]);
}
