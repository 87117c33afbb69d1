export interface Figure {
  what: string;
  value: number;
  unit: 'x' | 'MB' | '%' | 'ms';
}

/** The default export of a file in `bench/suites`. `folder` is empty, and removed afterwards. */
export type Benchmark = (folder: string) => Figure[] | Promise<Figure[]>;

export function formatFigures(figures: readonly Figure[]): string {
  const rows = figures.map(({ what, value, unit }) => [
    what,
    `${Number(value.toPrecision(3))} ${unit}`,
  ]);
  return [['Figure', 'Measured'], ['---', '---'], ...rows]
    .map((row) => `| ${row.join(' | ')} |`)
    .join('\n');
}
