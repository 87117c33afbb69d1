export interface FieldRules {
  label: string;
  min: number;
  max: number;
  /** Names for the values from `min` upwards. */
  names?: readonly string[];
  /** A number outside the range that stands for one inside it. */
  alias?: readonly [from: number, to: number];
}

export class CronSyntaxError extends Error {}

const DIGITS = /^\d+$/;
const TERM = /^([^-/]+)(?:-([^-/]+))?(?:\/(\d+))?$/;

/** The values that one comma-separated term selects: `5`, `mon-fri`, `22-2`, `5/20`. */
export function expandTerm(term: string, rules: FieldRules): number[] {
  const [, first, last, step] = TERM.exec(term) ?? [];
  if (first === undefined) throw new CronSyntaxError(`"${term}" is not a valid ${rules.label}`);
  if (last === undefined && step === undefined) return [valueOf(first, rules)];

  const stride = Number(step ?? 1);
  if (stride === 0) throw new CronSyntaxError(`"${term}" has a step of zero`);
  const low = first === '*' && last === undefined ? rules.min : valueOf(first, rules);
  const high = last === undefined ? rules.max : valueOf(last, rules);
  if (low < high) return count(low, high, stride);
  // croniter reads `5-5` as a full turn of the field.
  if (low === high) return count(rules.min, rules.max, stride);

  const beforeWrap = count(low, rules.max, stride);
  const reached = beforeWrap.at(-1) ?? low;
  // croniter carries the step over the wrap only when it overshoots the field's length.
  const carried = reached + stride > rules.max + 1 ? stride - (rules.max - reached) : 0;
  return [...beforeWrap, ...count(rules.min + carried, high, stride)];
}

function valueOf(word: string, { label, min, max, names, alias }: FieldRules): number {
  const named = names?.indexOf(word) ?? -1;
  if (named >= 0) return min + named;
  if (!DIGITS.test(word)) throw new CronSyntaxError(`"${word}" is not a valid ${label}`);
  const value = Number(word) === alias?.[0] ? alias[1] : Number(word);
  if (value >= min && value <= max) return value;
  throw new CronSyntaxError(`${label} ${word} is outside ${min}-${max}`);
}

function count(from: number, to: number, step: number): number[] {
  const values: number[] = [];
  for (let value = from; value <= to; value += step) values.push(value);
  return values;
}
