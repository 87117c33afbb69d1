import type { CommandContext } from '@ouroboros-hermes/core';
import type { InspectedAutomation } from '@ouroboros-hermes/hermes-parse';
import { maskRecipient } from '@ouroboros-hermes/hermes-parse/automations/delivery/mask-addresses';
import { describeRecipient } from '@ouroboros-hermes/hermes-parse/automations/delivery/recipient';
import { riskClassOf } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import { contentHashOf, fingerprintOf, unknownFieldsOf } from './fingerprints.ts';
import { stemsOf } from './stems.ts';
import type { Survey } from '../survey.ts';
import type { Entry, Remark, RiskMap } from './schema.ts';

export const RISK_MAP_VERSION = '1.0';
export const RISK_MAP_FILE = 'hermes-cron-risk-map.json';

/** An automation with its masked face. Reports use `entry` and `remarks` alone. */
export interface Item {
  automation: InspectedAutomation;
  entry: Entry;
  remarks: Remark[];
}

export function itemsOf(survey: Survey): Item[] {
  const stems = stemsOf(survey.automations, survey.hide);
  return survey.automations.map((automation, index) => {
    const entry = entryOf(automation, stems[index] ?? '', survey);
    const { file, line, stem } = entry;
    const remarks = automation.notes.map(({ code, severity, message }) => ({
      code,
      severity,
      file,
      line,
      stem,
      message: survey.hide(message),
    }));
    return { automation, entry, remarks };
  });
}

export function riskMapOf(
  survey: Survey,
  items: readonly Item[],
  context: CommandContext,
): RiskMap {
  const ofKind = (kind: Entry['kind']): Entry[] =>
    items.map(({ entry }) => entry).filter((entry) => entry.kind === kind);
  const aboutFiles = survey.diagnostics.map(({ code, severity, file, line, message }) => ({
    code,
    severity,
    file,
    line: line ?? null,
    stem: null,
    message: survey.hide(message),
  }));
  return {
    schema_version: RISK_MAP_VERSION,
    generator: context.plugin.name,
    hermes_version: survey.release.version,
    hermes_version_source: survey.release.chosenBy,
    hermes_version_reason: survey.release.reason,
    source: survey.source.path,
    as_of: context.now.toISOString(),
    profiles: survey.profiles.map(({ name, zone, zoneSource }) => ({
      name,
      timezone: zone,
      timezone_source: zoneSource,
    })),
    jobs: ofKind('cron'),
    webhooks: ofKind('webhook'),
    blueprints: ofKind('blueprint'),
    diagnostics: [...aboutFiles, ...items.flatMap(({ remarks }) => remarks)],
  };
}

function entryOf(
  job: InspectedAutomation,
  stem: string,
  { hide, hideAll, showRecipients }: Survey,
): Entry {
  const optional = (text: string | undefined): string | null =>
    text === undefined ? null : hide(text);
  const { forecast, scriptFile, asks, reach } = job;
  return {
    id: hide(job.id),
    kind: job.kind,
    profile: job.profile,
    name: hide(job.name),
    stem,
    content_sha256: contentHashOf(job, hideAll),
    file: job.relativeFile,
    line: job.line,
    prompt: hide(job.prompt),
    schedule: { ...job.trigger, text: hide(job.trigger.text) },
    timezone: job.zone,
    will_fire: forecast.willFire,
    reason: forecast.reason ?? null,
    overdue_since: job.overdueSince ?? null,
    next_runs: job.nextRuns,
    repeat: { times: job.repeat.times ?? null, completed: job.repeat.completed },
    no_agent: job.noAgent,
    skills: job.skillLinks.map(({ name, status, bundle }) => ({
      name: hide(name),
      status,
      bundle: bundle ?? null,
    })),
    script: scriptFile
      ? {
          path: hide(job.script ?? ''),
          status: scriptFile.status,
          interpreter: scriptFile.status === 'found' ? scriptFile.interpreter : null,
        }
      : null,
    monitor: job.monitor ? { ...job.monitor, source: hide(job.monitor.source) } : null,
    interpreter: optional(job.interpreter),
    unknown_fields: unknownFieldsOf(job, hideAll),
    workdir: optional(job.workdir),
    model: optional(job.model),
    provider: optional(job.provider),
    toolsets: job.toolsets,
    context_from: job.contextLinks.map(({ id, status }) => ({ id: hide(id), status })),
    recipients: job.recipients.map((stored) => {
      const recipient = showRecipients ? stored : maskRecipient(stored);
      return {
        route: recipient.route,
        platform: recipient.platform ?? null,
        address: recipient.address ?? null,
        thread: recipient.thread ?? null,
        fingerprint: fingerprintOf(stored),
        on_failure: recipient.onFailure ?? false,
        words: describeRecipient(recipient),
      };
    }),
    risk_classes: asks.riskClasses,
    certainty: asks.certainty,
    permissions: asks.scopes,
    secrets: asks.secrets,
    hosts: asks.hosts,
    findings: asks.effects.map((effect) => ({
      class: riskClassOf(effect) ?? null,
      rule: effect.rule,
      file: hide(effect.file),
      line: effect.line,
      snippet: hide(effect.snippet),
      ...(effect.more !== undefined && { more: effect.more }),
    })),
    unanalysed: asks.unanalysed.map(({ file, line, reason, runnable }) => ({
      file: hide(file),
      line: line ?? null,
      reason: hide(reason),
      runnable,
    })),
    hostility: asks.hostility.map(({ rule, file, line, snippet, confidence, caveat }) => ({
      rule,
      file: hide(file),
      line,
      snippet: hide(snippet),
      confidence,
      caveat: caveat ?? null,
    })),
    reach: {
      risk_classes: reach.riskClasses,
      permissions: reach.scopes,
      toolsets: reach.toolsets,
      mcp_servers: reach.mcpServers,
      inflow: reach.inflow,
      forwarded_to: reach.forwardedTo,
    },
  };
}
