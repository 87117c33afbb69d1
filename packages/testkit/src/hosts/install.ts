import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { output } from '../process.ts';
import { HERMES_PIN, hosts, MCP_PIN, MYPY_PIN, OUROBOROS_PIN, RUFF_PIN } from './pins.ts';
import { findPython } from './python.ts';

/** Installs the pinned hosts outside the repository. Later calls find them there. */
export async function installHosts(): Promise<void> {
  await once(hosts.hermesEnvironment, (folder) =>
    installPackage(folder, `hermes-agent==${HERMES_PIN}`),
  );
  await once(hosts.ouroborosEnvironment, (folder) =>
    installPackage(folder, `ouroboros-ai==${OUROBOROS_PIN}`),
  );
  await once(hosts.hermesSource, unpackHermesSource);
  await once(hosts.mcpLibrary, async (folder) => {
    const pip = join(hosts.hermesEnvironment, 'bin', 'pip');
    await output(pip, ['install', '--quiet', '--target', folder, `mcp==${MCP_PIN}`]);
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

async function unpackHermesSource(folder: string): Promise<void> {
  const pip = join(hosts.hermesEnvironment, 'bin', 'pip');
  const sourceOnly = ['--no-deps', '--no-binary', 'hermes-agent'];
  await output(pip, [
    'download',
    '--quiet',
    ...sourceOnly,
    '--dest',
    folder,
    `hermes-agent==${HERMES_PIN}`,
  ]);
  const archive = join(folder, `hermes_agent-${HERMES_PIN}.tar.gz`);
  await output('tar', ['-xzf', archive, '--strip-components=1', '-C', folder]);
  rmSync(archive);
}
