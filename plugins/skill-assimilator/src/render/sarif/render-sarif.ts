import { relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Author } from '@ouroboros-hermes/core';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { printableLine } from '@ouroboros-hermes/core/text/printable';
import type { Location, Log, Result } from 'sarif';
import type { CapabilityMap } from '../../map/schema.ts';
import type { Ground } from '../../review/grounds.ts';
import { type Alert, alertsOf } from './alerts.ts';
import { descriptorOf } from './rules.ts';

/** As many as GitHub shows for one result. */
const MOST_LOCATIONS = 100;
const ROOT = '%SRCROOT%';

/** Paths are relative to `workdir`, as to a checkout, if the inspected path is in it. */
export function renderSarif(map: CapabilityMap, author: Author, workdir: string): string {
  const inspected = map.source.path;
  const root = relative(workdir, inspected).split(sep)[0] === '..' ? inspected : workdir;
  const shown = (text: string): string => printableLine(author.mask(text));
  // In a message, brackets would make a link and braces a placeholder.
  const message = (text: string): { text: string } => ({
    text: shown(text).replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&'),
  });

  const locationOf = ({ file, line, rule, snippet }: Ground): Location => ({
    physicalLocation: {
      artifactLocation: {
        uri: uriOf(author.mask(relative(root, resolve(inspected, file)))),
        uriBaseId: ROOT,
      },
      region: {
        startLine: Math.max(line ?? 1, 1),
        ...(snippet && { snippet: { text: shown(snippet) } }),
      },
    },
    ...(rule && { message: message(rule) }),
  });

  const alerts = alertsOf(map);
  const rules = [...new Map(alerts.map(({ rule }) => [rule.id, rule])).values()];
  const fingerprintOf = fingerprinter();
  const results = alerts.map((alert): Result => {
    const locations = alert.grounds.slice(0, MOST_LOCATIONS).map(locationOf);
    const related = locations.slice(1).map((location, index) => ({ id: index + 1, ...location }));
    return {
      ruleId: alert.rule.id,
      ruleIndex: rules.findIndex(({ id }) => id === alert.rule.id),
      level: alert.level,
      message: message(alert.message),
      locations: locations.slice(0, 1),
      ...(related.length > 0 && { relatedLocations: related }),
      partialFingerprints: { primaryLocationLineHash: fingerprintOf(alert) },
      suppressions: alert.waiver
        ? [{ kind: 'external', status: 'accepted', justification: shown(alert.waiver.reason) }]
        : [],
    };
  });

  const log: Log = {
    version: '2.1.0',
    properties: { generator: author.name },
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    runs: [
      {
        tool: {
          driver: {
            name: author.name,
            semanticVersion: author.version,
            rules: rules.map(descriptorOf),
          },
        },
        originalUriBaseIds: { [ROOT]: { uri: pathToFileURL(`${root}/`).href } },
        results,
        ...(map.review && { properties: { review: map.review } }),
      },
    ],
  };
  return renderJson(log, author.mask);
}

function uriOf(path: string): string {
  // A lone surrogate has no percent encoding; through UTF-8 it becomes U+FFFD.
  return Buffer.from(path).toString().split(sep).map(encodeURIComponent).join('/') || '.';
}

/** Alerts of one identity are numbered, as in the fingerprints that GitHub makes itself. */
function fingerprinter(): (alert: Alert) => string {
  const uses = new Map<string, number>();
  return ({ rule, identity }) => {
    const hash = sha256(`${rule.id}\0${identity}`).slice(0, 16);
    const use = (uses.get(hash) ?? 0) + 1;
    uses.set(hash, use);
    return `${hash}:${use}`;
  };
}
