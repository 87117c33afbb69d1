import type { Rates, Score } from './score.ts';

const HEAD = ['class', 'found', 'false alarms', 'recall', 'precision', 'balanced accuracy'];

/** A score as a Markdown table, with the counts behind each rate. */
export function formatScore({ classes, secrets, balancedAccuracy }: Score): string {
  const rows = [
    HEAD,
    HEAD.map(() => '---'),
    ...Object.entries(classes).map(([name, rates]) => [
      `\`${name}\``,
      ...cells(rates, ` of ${rates.negatives}`),
      rates.balanced.toFixed(3),
    ]),
    ['mean of the classes', '', '', '', '', balancedAccuracy.toFixed(3)],
    ['secret variables', ...cells(secrets, ''), ''],
  ];
  return markdownTable(rows);
}

/** How often `does` and `may` were right, as a Markdown table. */
export function formatCertainty({ certainty }: Score): string {
  const row = (label: string, classes: Score['certainty'][string][]): string[] => [
    label,
    ...(['does', 'may'] as const).map((tier) => {
      const right = classes.reduce((sum, each) => sum + each[tier].right, 0);
      const given = classes.reduce((sum, each) => sum + each[tier].given, 0);
      return given === 0 ? '' : `${right} of ${given} (${(right / given).toFixed(3)})`;
    }),
  ];
  return markdownTable([
    ['class', '`does` is right', '`may` is right'],
    ['---', '---', '---'],
    ...Object.entries(certainty).map(([name, tiers]) => row(`\`${name}\``, [tiers])),
    row('all classes', Object.values(certainty)),
  ]);
}

function markdownTable(rows: readonly string[][]): string {
  return rows.map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function cells(
  { found, positives, falseAlarms, recall, precision }: Rates,
  among: string,
): string[] {
  return [
    `${found} of ${positives}`,
    `${falseAlarms}${among}`,
    recall.toFixed(3),
    precision.toFixed(3),
  ];
}
