import fc from 'fast-check';

function field(min: number, max: number, extras: readonly string[] = []): fc.Arbitrary<string> {
  const value = fc.integer({ min, max });
  const step = fc.integer({ min: 1, max: Math.min(max, 90) + 2 });
  const term = fc.oneof(
    { weight: 4, arbitrary: value.map(String) },
    { weight: 2, arbitrary: fc.tuple(value, value).map(([low, high]) => `${low}-${high}`) },
    { weight: 2, arbitrary: step.map((size) => `*/${size}`) },
    fc.tuple(value, step).map(([low, size]) => `${low}/${size}`),
    fc.tuple(value, value, step).map(([low, high, size]) => `${low}-${high}/${size}`),
    { weight: 2, arbitrary: fc.constantFrom('*', `${min}-${max}`, ...extras) },
  );
  return fc.oneof(
    { weight: 3, arbitrary: fc.constant('*') },
    { weight: 3, arbitrary: term },
    fc.array(term, { minLength: 2, maxLength: 3 }).map((terms) => terms.join(',')),
  );
}

const FIVE = [
  field(0, 59),
  field(0, 23),
  field(1, 31, ['L', '?', '20-L', '0']),
  field(1, 12, ['JAN', 'nov-feb', 'Mar-Oct/2']),
  field(0, 7, ['MON-FRI', 'sun', 'fri-mon', '1#2', 'sat#5', 'mon-wed#1', 'L5', '?']),
];
const JUNK = fc.constantFrom('60', '-1', '*/0', '1-', '5L', '15W', 'H', '1,,2', '*-5', '1#6', 'x');

/** Every part of croniter's dialect, and some texts that it refuses. */
export const expressions: fc.Arbitrary<string> = fc
  .oneof(
    { weight: 14, arbitrary: fc.tuple(...FIVE) },
    { weight: 2, arbitrary: fc.tuple(...FIVE, field(0, 59)) },
    fc.tuple(...FIVE, field(0, 59), field(2024, 2032)),
    fc.tuple(fc.tuple(...FIVE), fc.nat(4), JUNK).map(([words, at, junk]) => words.with(at, junk)),
    fc
      .constantFrom('@daily', '@HOURLY', '@weekly', '@monthly', '@yearly', '@reboot', '0 9 * *')
      .map((text) => [text]),
  )
  .map((words) => words.join(' '));
