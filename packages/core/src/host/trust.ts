import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { CommandError, EXIT, messageOf, systemErrorCode } from '../errors.ts';
import type { Host, TrustPaths } from './host.ts';

const subject = z.object({
  source_type: z.string().default(''),
  source_identity: z.string().default(''),
  artifact_digest: z.string().default(''),
});
const lockfileSchema = z.object({
  plugin: z
    .array(subject.extend({ name: z.string(), version: z.string(), plugin_home: z.string() }))
    .default([]),
});
const grantSchema = subject.extend({
  schema_version: z.literal('0.1'),
  version: z.string(),
  granted_scopes: z.array(z.object({ scope: z.string() })).default([]),
});

type Subject = z.infer<typeof subject>;
type LockEntry = z.infer<typeof lockfileSchema>['plugin'][number];

export interface Trust {
  /** `absent`: the host has no install or disable record of the plugin. */
  state: 'absent' | 'installed' | 'trusted' | 'disabled';
  /** What `ooo plugin trust` granted to the bytes that are installed now. */
  scopes: string[];
  pluginHome?: string;
}

export function installedPlugins(lockfile: string): LockEntry[] {
  return readRecord(lockfile, lockfileSchema, parseToml)?.plugin ?? [];
}

export function installedPlugin(plugin: string, lockfile: string): LockEntry | undefined {
  return installedPlugins(lockfile).find(({ name }) => name === plugin);
}

/** Whether to suggest another plugin's commands: not under a host that lacks it. */
export function maySuggest(plugin: string, host: Pick<Host, 'hosted' | 'lockfile'>): boolean {
  return !host.hosted || installedPlugin(plugin, host.lockfile) !== undefined;
}

/** Reads the host's records afresh. The host checks only required scopes; the rest are ours to check. */
export function readTrust(plugin: string, { lockfile, trustRoot }: TrustPaths): Trust {
  const installed = installedPlugin(plugin, lockfile);
  const disabled = readRecord(join(trustRoot, plugin, 'disabled.json'), subject, JSON.parse);
  if (!installed) return { state: disabled ? 'disabled' : 'absent', scopes: [] };

  const pluginHome = installed.plugin_home;
  if (disabled && agree(disabled, installed, ['source_type', 'source_identity'])) {
    return { state: 'disabled', scopes: [], pluginHome };
  }
  const grant = readRecord(join(trustRoot, plugin, 'trust.json'), grantSchema, JSON.parse);
  const isCurrent =
    grant?.version === installed.version &&
    agree(grant, installed, ['source_type', 'source_identity', 'artifact_digest']);
  const scopes = isCurrent ? grant.granted_scopes.map(({ scope }) => scope) : [];
  return { state: scopes.length > 0 ? 'trusted' : 'installed', scopes, pluginHome };
}

/** As in the host, a field that an older record left empty matches anything. */
function agree(record: Subject, installed: Subject, fields: (keyof Subject)[]): boolean {
  return fields.every((field) => record[field] === '' || record[field] === installed[field]);
}

function readRecord<Value>(
  path: string,
  schema: z.ZodType<Value>,
  parse: (text: string) => unknown,
): Value | undefined {
  try {
    return schema.parse(parse(readFileSync(path, 'utf8')));
  } catch (error) {
    if (systemErrorCode(error) === 'ENOENT') return undefined;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new CommandError(
      'trust_unreadable',
      `Cannot read Ouroboros's record ${path}: ${cause.split('\n').slice(0, 2).join(' ')}\nRepair or remove it, then install and trust the plugin again.`,
      EXIT.blocked,
    );
  }
}
