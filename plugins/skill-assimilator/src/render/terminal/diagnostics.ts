import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count, placeOf } from '@ouroboros-hermes/core/text/words';
import type { DiagnosticEntry } from '../../map/schema.ts';
import { SEVERITY_TONES } from './tones.ts';

export function gravestFirst(diagnostics: readonly DiagnosticEntry[]): DiagnosticEntry[] {
  return Object.keys(SEVERITY_TONES).flatMap((grade) =>
    diagnostics.filter(({ severity }) => severity === grade),
  );
}

/** The gravest first, up to `limit`. */
export function diagnosticsView(
  diagnostics: readonly DiagnosticEntry[],
  limit: number,
): ViewBlock[] {
  if (diagnostics.length === 0) return [];
  const shown = gravestFirst(diagnostics).slice(0, limit);
  const more = diagnostics.length - shown.length;
  return [
    view.line(),
    ...shown.flatMap((diagnostic) => [
      view.table(
        [
          [
            [
              view.tone(SEVERITY_TONES[diagnostic.severity], diagnostic.severity),
              ` ${placeOf(diagnostic)} `,
              view.tone('dim', diagnostic.code),
            ],
          ],
        ],
        { overflow: 'fold' },
      ),
      view.table([[diagnostic.message]], { indent: 2, overflow: 'fold' }),
    ]),
    ...(more > 0
      ? [
          view.line(
            view.tone('dim', `${count(more, 'more diagnostic')}; inspect --all shows them.`),
          ),
        ]
      : []),
  ];
}
