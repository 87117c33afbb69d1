import type { NextCommand } from '@ouroboros-hermes/core';
import { APPROVALS_WARNING } from '@ouroboros-hermes/core/formats/seed';
import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { changedWords, contactedWords, secretWords } from '../outside-words.ts';
import { backendFacts, sandboxFacts } from '../enforcement-words.ts';
import { reviewFacts } from '../prediction.ts';
import type { SessionReport } from '../schema.ts';
import { usageWords } from '../words.ts';
import { countWords } from '../changes/counts.ts';
import { PATCH_FILE } from './names.ts';

const ENFORCEMENT_WORDS = {
  operating_system: 'the operating system',
  gate: 'the gate',
  recorded: 'the gate for what it sees; a command can hide the rest',
};

/** The page of a handoff that a person reads first. */
export function overviewOf(report: SessionReport, next: readonly NextCommand[]): MarkdownBlock[] {
  const { grant, denied, changed_files: changed, hermes } = report;
  const section = (title: string, ...blocks: MarkdownBlock[]): MarkdownBlock[] => [
    md.heading(2, title),
    ...blocks,
  ];
  const denials = denied.map(({ tool, summary, message }) => [
    md.code(tool),
    md.code(summary),
    message,
  ]);
  const changes = changed.map(({ path, change }) => [md.code(path), change]);
  const scopeRows = (isGranted: boolean) =>
    grant.enforcement
      .filter(({ granted }) => granted === isGranted)
      .map(({ scope, enforced_by }) => [
        md.code(scope),
        report.permissions_used.includes(scope) ? 'yes' : 'no',
        ENFORCEMENT_WORDS[enforced_by],
      ]);
  return [
    md.heading(1, 'Hermes session ', md.code(report.session_id)),
    md.list([
      [md.strong(report.status), `: ${report.message}`],
      `Hermes ${hermes.version ?? 'of unknown version'}, ${hermes.model ?? 'no model called'}, ${usageWords(report.usage)}`,
      ['In ', md.code(report.cwd)],
      `Contacted: ${contactedWords(report.network)}`,
      `Changed outside: ${changedWords(report.network)}`,
      ...(report.secrets.length > 0 ? [`Secrets: ${secretWords(report.secrets)}`] : []),
      ...Object.entries({ ...backendFacts(report.sandbox), ...sandboxFacts(report) }).map(
        ([name, value]) => `${name}: ${value}`,
      ),
      ...report.warnings,
    ]),
    ...(denied.length > 0 ? section('Denied', md.table(['Tool', 'Call', 'Why'], denials)) : []),
    ...(changed.length > 0
      ? section(
          'Changed files',
          md.paragraph(`${countWords(report.changes)}. The diff is in `, md.code(PATCH_FILE), '.'),
          md.table(['File', 'Change'], changes),
        )
      : []),
    ...(report.review
      ? section(
          'Predicted against used',
          md.list(
            reviewFacts(report.review).map(([name, value]) => [md.strong(name), `: ${value}`]),
          ),
        )
      : []),
    ...section(
      'Scopes',
      md.table(['Granted', 'Used', 'Kept within bounds by'], scopeRows(true)),
      md.table(['Not granted', 'Used earlier', 'Withheld by'], scopeRows(false)),
      md.paragraph(`Past the gate: ${grant.bypasses.join('; ')}.`),
    ),
    ...section(
      'Next, in this folder',
      ...next.flatMap(({ command, reason }) => [md.paragraph(reason), md.fence('sh', command)]),
      md.paragraph(md.withCode(APPROVALS_WARNING)),
    ),
  ];
}
