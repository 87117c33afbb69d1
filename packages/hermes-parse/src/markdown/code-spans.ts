export interface CodeSpan {
  start: number;
  end: number;
  code: string;
}

/** The code spans of a paragraph, in order: each run of backticks pairs with the next as long. */
export function findCodeSpans(text: string): CodeSpan[] {
  if (!text.includes('`')) return [];
  const runs = [...text.matchAll(/`+/g)].map((run) => ({
    start: run.index,
    end: run.index + run[0].length,
  }));
  const partners = new Map<number, number>();
  const latest = new Map<number, number>();
  runs.forEach(({ start, end }, index) => {
    const earlier = latest.get(end - start);
    if (earlier !== undefined) partners.set(earlier, index);
    latest.set(end - start, index);
  });

  const spans: CodeSpan[] = [];
  for (let index = 0; index < runs.length; index += 1) {
    const partner = partners.get(index) ?? -1;
    const [opening, closing] = [runs[index], runs[partner]];
    if (!opening || !closing) continue;
    const code = text.slice(opening.end, closing.start).replaceAll('\n', ' ').trim();
    spans.push({ start: opening.start, end: closing.end, code });
    index = partner;
  }
  return spans;
}
