import { join } from 'node:path';
import { messageOf } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { parseDotenv } from '@ouroboros-hermes/hermes-parse/home/dotenv';
import { bytesOf, fileText, isExecutable, isFile } from '@ouroboros-hermes/supervisor/system/files';
import { isMap } from 'yaml';
import { runtimeFile } from './files.ts';
import { readConfig, routingKeys, valueIn, VERIFY_KEY } from './host-config.ts';
import { launcherOf, readRuntime, type RuntimeRecord } from './record.ts';

const MEND = 'To mend that: ooo-hermes runtime on';

/** Each beats a key of Ouroboros's settings. */
const OVERRIDES = {
  OUROBOROS_HERMES_CLI_PATH: 'orchestrator.hermes_cli_path',
  OUROBOROS_AGENT_RUNTIME: 'orchestrator.runtime_backend',
  OUROBOROS_RUNTIME: 'orchestrator.runtime_backend',
  OUROBOROS_LLM_BACKEND: 'llm.backend',
};

/** Why Ouroboros's runs would not go through the gate as `runtime on` left them. It starts nothing. */
export function runtimeProblems(host: Host): string[] {
  try {
    const record = readRuntime(host.stateDir);
    return record
      ? [...aboutConfig(record, host), ...aboutLauncher(record, host), ...aboutVariables(host)]
      : [];
  } catch (error) {
    return [messageOf(error)];
  }
}

function aboutConfig(record: RuntimeRecord, host: Host): string[] {
  const config = readConfig(host);
  const moved = Object.entries(routingKeys(host.stateDir))
    .filter(([key, ours]) => valueIn(config, key) !== ours)
    .map(([key]) => `${key} is now ${JSON.stringify(valueIn(config, key) ?? null)}`);
  const profile = valueIn(config, 'orchestrator.runtime_profile');
  const { default: usual, stages } = (isMap(profile) ? profile.toJSON() : {}) as {
    default?: string;
    stages?: Record<string, string> | null;
  };
  const others = [usual, ...Object.values(stages ?? {})].filter(
    (each) => each && each !== 'hermes',
  );
  return [
    moved.length > 0 &&
      `Ouroboros's runs pass the gate by: ${moved.join(', and ')}. \`ooo setup\` and \`ooo config backend\` do that. ${MEND}`,
    others.length > 0 &&
      `orchestrator.runtime_profile sends stages to ${[...new Set(others)].join(', ')}, which has no gate. Take them out of Ouroboros's config.yaml.`,
    !record.keeps_verify_commands &&
      valueIn(config, VERIFY_KEY) !== false &&
      `${VERIFY_KEY} is on again, so Ouroboros runs a Seed's checks unconfined. ${MEND}`,
  ].filter((problem) => problem !== false);
}

function aboutLauncher(record: RuntimeRecord, { stateDir }: Host): string[] {
  const launcher = runtimeFile(stateDir, 'launcher');
  if (!isExecutable(launcher) || fileText(launcher) !== launcherOf(stateDir, record))
    return [`The launcher ${launcher} was changed or removed. ${MEND}`];
  return [...record.programs, record.settings.hermes ?? []]
    .flat()
    .filter((program) => !isFile(program))
    .map((program) => `The launcher needs ${program}, which is gone. ${MEND}`);
}

function aboutVariables(host: Host): string[] {
  const file = join(host.userHome, '.ouroboros', '.env');
  const written = new Map(parseDotenv(bytesOf(file) ?? Buffer.of(), {}));
  const ours = routingKeys(host.stateDir);
  return Object.entries(OVERRIDES).flatMap(([name, key]) => {
    const value = host.env[name] || written.get(name);
    if (!value || value === ours[key]) return [];
    const place = host.env[name] ? 'your environment' : file;
    return `${name} in ${place} overrides ${key}, so Ouroboros's runs pass the gate by. Take it out.`;
  });
}
