export interface Figure {
  what: string;
  value: number;
  unit: 'x' | 'MB' | '%' | 'ms';
  target?: { atMost: number } | { atLeast: number };
}

/** The default export of a file in `bench/suites`. `folder` is empty, and removed afterwards. */
export type Benchmark = (folder: string) => Figure[] | Promise<Figure[]>;

export function formatFigures(figures: readonly Figure[]): string {
  const rows = figures.map(({ what, value, unit, target }) => {
    const amount = (number: number): string => `${Number(number.toPrecision(3))} ${unit}`;
    if (!target) return [what, amount(value), ''];
    const [wording, bound, met] =
      'atMost' in target
        ? ['at most', target.atMost, value <= target.atMost]
        : ['at least', target.atLeast, value >= target.atLeast];
    return [what, amount(value), `${wording} ${amount(bound)}${met ? '' : ': missed'}`];
  });
  return [['Figure', 'Measured', 'Target'], ['---', '---', '---'], ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}
