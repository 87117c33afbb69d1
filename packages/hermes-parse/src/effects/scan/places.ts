import { LIMITS } from '../../limits.ts';
import type { Effect, Evidence } from '../analysis.ts';

type Spot = Pick<Evidence, 'file' | 'line' | 'snippet'>;

/** How many places of one rule are listed. */
export function placeLimit(kind: string): number {
  return kind === 'execute' ? LIMITS.placesOfRun : LIMITS.placesOfRule;
}

/** Where one rule found one thing. A text that a file repeats counts once. */
export class Places<Found> {
  readonly kept: Found[] = [];
  /** Those past the limit, as `lineKey` names them. */
  readonly omitted = new Set<string>();
  private readonly texts = new Map<string, Set<string>>();

  constructor(private readonly limit: number) {}

  /** `make` is called only for a place that is kept. */
  add(spot: Spot, make: () => Found): void {
    let texts = this.texts.get(spot.file);
    if (!texts) this.texts.set(spot.file, (texts = new Set()));
    if (texts.has(spot.snippet)) return;
    texts.add(spot.snippet);
    if (this.kept.length < this.limit) this.kept.push(make());
    else this.omitted.add(lineKey(spot));
  }
}

/**
 * Tells the last effect of each rule how many lines were left out. A line that several rules match
 * is counted by one of them, so the numbers of one kind of effect can be added up.
 */
export function countOmitted(
  rules: readonly { effects: readonly Effect[]; omitted: ReadonlySet<string> }[],
): void {
  if (rules.every(({ omitted }) => omitted.size === 0)) return;
  const keyOf = ({ kind, confidence }: Effect, line: string): string =>
    `${kind} ${confidence === 'low'} ${line}`;
  const counted = new Set(
    rules.flatMap(({ effects }) => effects.map((effect) => keyOf(effect, lineKey(effect)))),
  );
  for (const { effects, omitted } of rules) {
    const last = effects.at(-1);
    if (!last || omitted.size === 0) continue;
    const before = counted.size;
    for (const line of omitted) counted.add(keyOf(last, line));
    last.more = counted.size - before;
  }
}

export function lineKey({ file, line }: Spot): string {
  return `${file}:${line}`;
}
