import { readFileSync } from 'node:fs';

const CLASSES = [
  'shell_execution',
  'filesystem_write',
  'network_access',
  'credentialed_mutation',
  'destructive',
] as const;

type LabelledClass = (typeof CLASSES)[number];

/** A class is null, and a secret disputed, where two labelling passes differed. */
export type Label = Record<LabelledClass, boolean | null> & {
  /** The repository, as `owner/name`. */
  source: string;
  path: string;
  /** Of SKILL.md, or the start of that hash. */
  sha256: string;
  secrets: string[];
  disputed_secrets: string[];
};

export interface Verdict {
  riskClasses: readonly string[];
  secrets: readonly string[];
  certainty?: Readonly<Record<string, string | undefined>>;
}

export interface Rates {
  positives: number;
  found: number;
  falseAlarms: number;
  recall: number;
  precision: number;
}

export interface Score {
  /** The mean, over the classes, of the mean of recall and specificity. */
  balancedAccuracy: number;
  classes: Record<string, Rates & { negatives: number; balanced: number }>;
  secrets: Rates;
  /** By class, how often a verdict of each certainty was right. */
  certainty: Record<string, Record<'does' | 'may', { right: number; given: number }>>;
}

interface Outcome {
  wanted: boolean;
  found: boolean;
}

export function readLabels(path: string): Label[] {
  return readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Label);
}

export function scoreVerdicts(
  labels: readonly Label[],
  verdictOf: (label: Label) => Verdict,
): Score {
  const judged = labels.map((label) => ({ label, verdict: verdictOf(label) }));
  const classes = CLASSES.map((name) => {
    const outcomes = judged.flatMap(({ label: { [name]: wanted }, verdict }) =>
      wanted === null ? [] : [{ wanted, found: verdict.riskClasses.includes(name) }],
    );
    const rates = ratesOf(outcomes);
    const negatives = outcomes.filter(({ wanted }) => !wanted);
    const specificity = share(negatives, ({ found }) => !found);
    return [
      name,
      { ...rates, negatives: negatives.length, balanced: (rates.recall + specificity) / 2 },
    ] as const;
  });
  const secrets = judged.flatMap(({ label, verdict }) =>
    [...new Set([...label.secrets, ...verdict.secrets])]
      .filter((name) => !label.disputed_secrets.includes(name))
      .map((name) => ({
        wanted: label.secrets.includes(name),
        found: verdict.secrets.includes(name),
      })),
  );
  const tally = (name: LabelledClass, tier: string) => {
    const given = judged.filter(
      ({ label, verdict }) => label[name] !== null && verdict.certainty?.[name] === tier,
    );
    return { right: given.filter(({ label }) => label[name]).length, given: given.length };
  };
  return {
    certainty: Object.fromEntries(
      CLASSES.map((name) => [name, { does: tally(name, 'does'), may: tally(name, 'may') }]),
    ),
    balancedAccuracy: classes.reduce((sum, [, { balanced }]) => sum + balanced, 0) / classes.length,
    classes: Object.fromEntries(classes),
    secrets: ratesOf(secrets),
  };
}

function ratesOf(outcomes: readonly Outcome[]): Rates {
  const positives = outcomes.filter(({ wanted }) => wanted);
  return {
    positives: positives.length,
    found: positives.filter(({ found }) => found).length,
    falseAlarms: outcomes.filter(({ wanted, found }) => found && !wanted).length,
    recall: share(positives, ({ found }) => found),
    precision: share(
      outcomes.filter(({ found }) => found),
      ({ wanted }) => wanted,
    ),
  };
}

function share(outcomes: readonly Outcome[], holds: (outcome: Outcome) => boolean): number {
  return outcomes.length === 0 ? 0 : outcomes.filter(holds).length / outcomes.length;
}
