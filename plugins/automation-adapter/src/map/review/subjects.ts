import { sha256 } from '@ouroboros-hermes/core/hash';
import { hermesChangeOf } from '@ouroboros-hermes/hermes-parse/effects/rules/hermes-files';
import type { Comparable, ComparableEntry } from './baseline.ts';
import type { Capabilities } from './schema.ts';

/** An automation, or the home's release, reduced to what a review compares. */
export interface Subject {
  kind: string;
  id: string;
  profile: string | null;
  name: string;
  hash: string;
  capabilities: Partial<Capabilities>;
}

const HASH_SHOWN = 8;

export function entriesOf({ jobs, webhooks, blueprints }: Comparable): ComparableEntry[] {
  return [...jobs, ...webhooks, ...blueprints];
}

/** @param isCoarse Go only by what a map without hashes also says, to compare like with like. */
export function subjectsOf(map: Comparable, isCoarse: boolean): Subject[] {
  const notes = map.diagnostics.filter(({ code }) => code === 'unknown_keys');
  const keysByStem = new Map(notes.map(({ stem, message }) => [stem, keysIn(message)]));
  const automations = entriesOf(map).map((entry) => {
    const { kind, id, profile, name, prompt, schedule, skills, script } = entry;
    const capabilities = capabilitiesOf(entry);
    if (!isCoarse)
      return { kind, id, profile, name, hash: entry.content_sha256 ?? '', capabilities };
    const shown = [name, prompt, schedule.text, skills.map((each) => each.name), script?.path];
    const coarse = {
      hosts: [],
      hermes_changes: [],
      programs: script ? [script.path] : [],
      recipients: entry.recipients.map(({ platform, route }) => platform ?? route),
      unknown: keysByStem.get(entry.stem) ?? [],
    };
    const hash = sha256(JSON.stringify(shown));
    return { kind, id, profile, name, hash, capabilities: { ...capabilities, ...coarse } };
  });
  const newer = map.diagnostics
    .filter(({ code }) => code === 'hermes_newer')
    .map(({ file, message }) => {
      const [sign = message] = message.split(', which');
      const capabilities = { unknown: [`a newer Hermes: ${sign}`] };
      return {
        kind: 'home',
        id: file,
        profile: null,
        name: file,
        hash: sha256(sign),
        capabilities,
      };
    });
  return [...automations, ...newer];
}

function capabilitiesOf(entry: ComparableEntry): Capabilities {
  const { script, monitor, interpreter, reach } = entry;
  return {
    risk_classes: entry.risk_classes,
    permissions: entry.permissions,
    hosts: entry.hosts ?? [],
    secrets: entry.secrets,
    programs: [script?.path, monitor?.kind === 'script' && monitor.source, interpreter].flatMap(
      (program) => program || [],
    ),
    recipients: entry.recipients.map(
      ({ platform, route, fingerprint }) =>
        (platform ?? route) + (fingerprint ? ` #${fingerprint}` : ''),
    ),
    reach: [...reach.permissions, ...reach.mcp_servers.map((name) => `MCP server ${name}`)],
    hermes_changes: entry.findings.flatMap(({ rule }) => hermesChangeOf(rule) ?? []),
    hostility: entry.hostility
      .filter(({ confidence }) => confidence !== 'low')
      .map(({ rule, file }) => `${rule} in ${file}`),
    unanalysed: entry.unanalysed.filter(({ runnable }) => runnable).map(({ file }) => file),
    unknown: (entry.unknown_fields ?? []).map(
      (field) => `${field.name} #${field.sha256.slice(0, HASH_SHOWN)}`,
    ),
    state: entry.will_fire === false ? [] : ['enabled'],
  };
}

/** A map without hashes names its unknown fields only here, after a colon. */
function keysIn(message: string): string[] {
  return message.slice(message.indexOf(': ') + 2, -1).split(', ');
}
