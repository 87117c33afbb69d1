import { type MarkdownBlock, type MarkdownInline, md } from '@ouroboros-hermes/core/text/markdown';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { draftPath } from '../map/stems.ts';
import { contextPicture, weekPicture } from './pictures.ts';
import type { Item } from '../map/risk-map.ts';
import type { Entry, RiskMap } from '../map/schema.ts';
import {
  askedWords,
  beyondWords,
  blindSpots,
  omissionWords,
  oneLine,
  recipientWords,
  releaseWords,
  shortTime,
  strongSignsOf,
  summary,
  verdict,
  when,
  zoneCaveat,
} from '../map/wording.ts';

const NAME_WIDTH = 60;

export function reportBlocks(map: RiskMap, items: readonly Item[], now: Date): MarkdownBlock[] {
  const entries = items.map(({ entry }) => entry);
  return [
    md.heading(1, 'Hermes automations'),
    md.paragraph(summary(map), ' Nothing was scheduled, run, delivered or changed.'),
    md.paragraph(
      'Read from ',
      md.code(map.source),
      ` as of ${map.as_of}. ${releaseWords(map)} ${zoneCaveat(map) ?? ''}`.trimEnd(),
    ),
    ...section(
      'Signs of hostility',
      ['Draft', 'Where', 'Rule', 'Evidence'],
      entries.flatMap((entry) => strongSignsOf(entry).map((sign) => ({ ...sign, entry }))),
      (sign) => [linked(sign.entry), md.code(placeOf(sign)), sign.rule, md.code(sign.snippet)],
    ),
    ...section(
      'Cron jobs',
      ['Job', 'When', 'Will it fire', 'Next run', 'Sends to'],
      map.jobs,
      (job) => [
        linked(job),
        when(job),
        verdict(job),
        job.next_runs[0] ? shortTime(job.next_runs[0]) : 'none',
        recipientWords(job),
      ],
    ),
    ...section('Webhooks', ['Route', 'When', 'Will it fire', 'Sends to'], map.webhooks, overview),
    ...section(
      'Blueprints',
      ['Skill', 'When', 'Will it fire', 'Sends to'],
      map.blueprints,
      overview,
    ),
    md.heading(2, 'The week ahead'),
    ...weekPicture(items, now),
    md.heading(2, 'Where output flows'),
    ...contextPicture(items),
    ...section(
      'Risk',
      ['Draft', 'Asks for', 'Scopes', 'Strongest evidence', 'Could also reach'],
      entries,
      (entry) => [
        md.code(entry.stem),
        askedWords(entry),
        entry.permissions.join(', ') || 'none',
        evidence(entry),
        beyondWords(entry),
      ],
    ),
    ...section(
      'Could run, and was not analysed',
      ['Draft', 'Where', 'Why'],
      entries.flatMap((entry) => blindSpots(entry).map((spot) => ({ ...spot, entry }))),
      (spot) => [md.code(spot.entry.stem), md.code(placeOf(spot)), spot.reason],
    ),
    ...section('Diagnostics', ['Where', 'Severity', 'What'], map.diagnostics, (remark) => [
      md.code(remark.stem ?? remark.file),
      remark.severity,
      remark.message,
    ]),
  ];
}

function section<Row>(
  title: string,
  head: readonly string[],
  rows: readonly Row[],
  cells: (row: Row) => MarkdownInline[],
): MarkdownBlock[] {
  return rows.length > 0 ? [md.heading(2, title), md.table(head, rows.map(cells))] : [];
}

function overview(entry: Entry): MarkdownInline[] {
  return [linked(entry), when(entry), verdict(entry), recipientWords(entry)];
}

function linked({ name, stem }: Entry): MarkdownInline {
  return [`${oneLine(name, NAME_WIDTH)} `, md.link(draftPath(stem), md.code(stem))];
}

/** The first finding of its gravest class. The risk map has the first of each other rule. */
function evidence(entry: Entry): MarkdownInline {
  const finding = entry.findings.find((each) => each.class === entry.risk_classes.at(-1));
  const omitted = omissionWords(entry);
  return [
    finding ? [`${finding.file}, line ${finding.line}: `, md.code(finding.snippet)] : 'none',
    omitted && ` (the risk map leaves out ${omitted})`,
  ];
}
