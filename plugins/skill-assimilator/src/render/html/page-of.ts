import { RISK_CLASSES } from '@ouroboros-hermes/hermes-parse';
import type { CapabilityMap } from '../../map/schema.ts';
import { contentsOf, treeKindWords, NO_GUARANTEE, RISK_WORDS } from '../../map/wording.ts';
import { comparisonWords, reviewTables, verdictWords } from '../../review/wording.ts';
import type { Page } from './page-data.ts';
import { rowsOf } from './rows.ts';
import { pageTables } from './tables.ts';

export function pageOf(map: CapabilityMap): Page {
  const { source, review } = map;
  return {
    title: contentsOf(map),
    source: source.path,
    facts: [
      treeKindWords(map),
      source.runtime.version !== null && `Hermes ${source.runtime.version}`,
      source.git_commit !== null && `commit ${source.git_commit.slice(0, 12)}`,
    ].filter((fact) => typeof fact === 'string'),
    caveat: `${NO_GUARANTEE} Read by ${map.generator} ${map.generator_version}, by the rules of Hermes ${map.hermes_version}. Nothing was run.`,
    classes: RISK_CLASSES.map((id) => ({ id, ...RISK_WORDS[id] })),
    rows: rowsOf(map),
    review: review
      ? {
          passed: review.passed,
          sentences: [
            verdictWords(review),
            review.against && comparisonWords(review.against),
          ].filter((sentence) => typeof sentence === 'string'),
          tables: reviewTables(review),
        }
      : null,
    tables: pageTables(map),
  };
}
