export interface CodeSpan {
  start: number;
  end: number;
  code: string;
}

interface Run {
  index: number;
  start: number;
  end: number;
  /** The next run that is as long. */
  partner: Run | undefined;
}

/** The code spans of a paragraph, in order: each run of backticks pairs with the next as long. */
export function findCodeSpans(text: string): CodeSpan[] {
  if (!text.includes('`')) return [];
  const runs = backtickRuns(text);
  const spans: CodeSpan[] = [];
  for (let index = 0; index < runs.length; index += 1) {
    const opening = runs[index];
    const closing = opening?.partner;
    if (!opening || !closing) continue;
    const code = text.slice(opening.end, closing.start).replaceAll('\n', ' ').trim();
    spans.push({ start: opening.start, end: closing.end, code });
    index = closing.index;
  }
  return spans;
}

function backtickRuns(text: string): Run[] {
  const runs: Run[] = [];
  const latest = new Map<number, Run>();
  for (let start = text.indexOf('`'); start >= 0;) {
    let end = start + 1;
    while (text[end] === '`') end += 1;
    const run = { index: runs.length, start, end, partner: undefined };
    const earlier = latest.get(end - start);
    if (earlier) earlier.partner = run;
    latest.set(end - start, run);
    runs.push(run);
    start = text.indexOf('`', end);
  }
  return runs;
}
