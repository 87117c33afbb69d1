import { comparisonWords, verdictWords } from '@ouroboros-hermes/core/command/review';
import { shellCommand } from '@ouroboros-hermes/core/text/shell';
import { count } from '@ouroboros-hermes/core/text/words';
import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import { opinionTotalsWords } from '../../map/opinion-wording.ts';
import type { CapabilityMap } from '../../map/schema.ts';
import {
  contentsOf,
  treeKindWords,
  NO_GUARANTEE,
  releaseWords,
  RISK_WORDS,
} from '../../map/wording.ts';
import { cellText, diagnosticsTable, nameTables, reviewTables, type Table } from '../tables.ts';
import type { Page, TextTable } from './page-data.ts';
import { rowsOf } from './rows.ts';

export function pageOf(map: CapabilityMap, cronJobs: number): Page {
  const { source, review } = map;
  return {
    title:
      contentsOf(map) +
      (map.settings.length > 0 ? `, ${count(map.settings.length, 'setting')}` : ''),
    source: source.path,
    facts: [
      treeKindWords(map),
      source.runtime.version !== null && `Hermes ${source.runtime.version}`,
      source.git_commit !== null && `commit ${source.git_commit.slice(0, 12)}`,
      map.opinions && `second opinions: ${opinionTotalsWords(map.opinions)}`,
    ].filter((fact) => typeof fact === 'string'),
    caveat: `${NO_GUARANTEE} Read by ${map.generator} ${map.generator_version}, ${releaseWords(map)}. Nothing was run.`,
    jobs:
      cronJobs > 0
        ? {
            purpose: `This home also has ${count(cronJobs, 'cron job')}. To see what runs unattended, and when:`,
            line: shellCommand('hermes-cron', 'inspect', source.path),
          }
        : null,
    classes: RISK_CLASSES.map((id) => ({ id, ...RISK_WORDS[id] })),
    rows: rowsOf(map),
    review: review
      ? {
          passed: review.passed,
          sentences: [
            verdictWords(review),
            review.against && comparisonWords(review.against),
          ].filter((sentence) => typeof sentence === 'string'),
          tables: asText(reviewTables(review)),
        }
      : null,
    tables: asText([...nameTables(map), diagnosticsTable(map)]),
  };
}

function asText(tables: readonly Table[]): TextTable[] {
  return tables
    .filter(({ rows }) => rows.length > 0)
    .map((table) => ({ ...table, rows: table.rows.map((row) => row.map(cellText)) }));
}
