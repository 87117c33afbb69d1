import { realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { CommandError } from '@ouroboros-hermes/core/errors';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { writeFileAtomic } from '@ouroboros-hermes/core/output/atomic-file';
import { fileText } from '@ouroboros-hermes/supervisor/system/files';
import { type Document, parseDocument } from 'yaml';
import { runtimeFile } from './files.ts';
import type { RuntimeRecord } from './record.ts';

export const VERIFY_KEY = 'execution.run_verify_commands';

export interface KeyChange {
  key: string;
  from: unknown;
  to: unknown;
}

export function configFile({ userHome }: Pick<Host, 'userHome'>): string {
  return join(userHome, '.ouroboros', 'config.yaml');
}

/** Ouroboros's settings: as they are, or as in an earlier `text`. */
export function readConfig(host: Host, text = fileText(configFile(host))): Document {
  const config = parseDocument(text, { version: '1.1', uniqueKeys: false, prettyErrors: false });
  const [error] = config.errors;
  if (!error) return config;
  const message = `${configFile(host)} is not YAML: ${error.message}. To see more: ooo config validate`;
  throw new CommandError('host_config_unreadable', message);
}

export function valueIn(config: Document, key: string): unknown {
  return config.getIn(key.split('.'));
}

/** The keys that send every call of a model through the launcher. */
export function routingKeys(stateDir: string): Record<string, string> {
  return {
    'orchestrator.hermes_cli_path': runtimeFile(stateDir, 'launcher'),
    'orchestrator.runtime_backend': 'hermes',
    'llm.backend': 'hermes',
  };
}

/** What `on` still has to set. The launcher comes first, so that no step leaves Hermes ungated. */
export function changesToTurnOn(record: RuntimeRecord, host: Host): KeyChange[] {
  const config = readConfig(host);
  const verifies = valueIn(readConfig(host, record.config_before), VERIFY_KEY) ?? true;
  const wanted = {
    ...routingKeys(host.stateDir),
    [VERIFY_KEY]: record.keeps_verify_commands && verifies,
  };
  return Object.entries(wanted)
    .map(([key, to]) => ({ key, from: valueIn(config, key) ?? null, to }))
    .filter(({ from, to }) => from !== to);
}

/** Puts back each key that is still as `on` set it. `ooo config` cannot empty one, so we write the file. */
export function restoreConfig(record: RuntimeRecord, host: Host): KeyChange[] {
  const [config, before] = [readConfig(host), readConfig(host, record.config_before)];
  const ours = {
    ...routingKeys(host.stateDir),
    ...(!record.keeps_verify_commands && { [VERIFY_KEY]: false }),
  };
  const changes = Object.entries(ours)
    .map(([key, from]) => ({ key, from, to: valueIn(before, key) ?? null }))
    .filter(({ key, from, to }) => valueIn(config, key) === from && from !== to);
  if (changes.length === 0) return [];
  for (const { key, to } of changes) {
    const path = key.split('.');
    if (before.hasIn(path)) config.setIn(path, to);
    else config.deleteIn(path);
    const section = path.slice(0, 1);
    if (!before.hasIn(section) && String(config.getIn(section)) === '{}') config.deleteIn(section);
  }
  // `ooo config set` drops comments, and the earlier text has them.
  const isAsBefore = isDeepStrictEqual(config.toJS(), before.toJS());
  const file = realpathSync(configFile(host));
  writeFileAtomic(file, isAsBefore ? record.config_before : String(config), {
    mode: statSync(file).mode & 0o777,
  });
  return changes;
}
