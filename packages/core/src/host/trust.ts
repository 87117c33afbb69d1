import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import * as z from 'zod';
import { CommandError, EXIT, messageOf, systemErrorCode } from '../errors.ts';
import type { Host, TrustPaths } from './host.ts';

const field = z
  .string()
  .nullish()
  .transform((text) => text ?? '');
const subject = z.object({ source_type: field, source_identity: field, artifact_digest: field });
const lockfileSchema = z.object({
  plugin: z
    .array(subject.extend({ name: z.string(), version: z.string(), plugin_home: z.string() }))
    .default([]),
});
const grantSchema = subject.extend({
  schema_version: z.literal('0.1'),
  plugin: z.string(),
  version: z.string(),
  granted_scopes: z
    .array(z.object({ scope: z.string(), granted_at: z.string(), granted_by: z.string() }))
    .default([]),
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
  if (disabled && disables(disabled, installed)) {
    return { state: 'disabled', scopes: [], pluginHome };
  }
  const grant = readRecord(join(trustRoot, plugin, 'trust.json'), grantSchema, JSON.parse);
  const isCurrent = grant?.version === installed.version && vouchesFor(grant, installed);
  const scopes = isCurrent ? grant.granted_scopes.map(({ scope }) => scope) : [];
  return { state: scopes.length > 0 ? 'trusted' : 'installed', scopes, pluginHome };
}

/** As in the host, a disable record outlasts upgrades, and a field that it lacks matches anything. */
function disables(record: Subject, installed: Subject): boolean {
  return (['source_type', 'source_identity'] as const).every(
    (name) => record[name] === '' || record[name] === installed[name],
  );
}

/** As in the host, a grant must name all of its subject, unless the install itself names none. */
function vouchesFor(grant: Subject, installed: Subject): boolean {
  const isBound = installed.source_identity !== '' || installed.artifact_digest !== '';
  return subject
    .keyof()
    .options.every((name) =>
      grant[name] === '' ? !isBound : installed[name] === '' || grant[name] === installed[name],
    );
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
