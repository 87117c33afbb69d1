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
