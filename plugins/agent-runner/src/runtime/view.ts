import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import type { KeyChange } from './host-config.ts';

const { line, paragraph, table, tone } = view;

export interface RuntimeReport {
  state: 'on' | 'off' | 'broken';
  launcher: string | null;
  hermes: string | null;
  /** What a worker gets, before a policy or a review narrows it. */
  scopes: string[];
  keeps_verify_commands: boolean | null;
  /** Keys of Ouroboros's settings. */
  changed: KeyChange[];
  problems: string[];
  refusal: string | null;
}

const HEADLINES = {
  on: [tone('good', 'on'), ': ooo run and ooo auto start Hermes behind the gate.'],
  off: [
    tone('strong', 'off'),
    ': if Ouroboros starts Hermes, it does so with no gate and no approvals.',
  ],
  broken: [tone('danger', 'broken'), '.'],
};

const WITH_CHECKS =
  "Ouroboros runs each Seed's verify_command itself, outside the gate and the sandbox, and under ooo auto a model writes it. Without that, nothing would check a worker's claim. To turn it off: runtime off, then runtime on.";
const WITHOUT_CHECKS =
  "Ouroboros runs no verify_command and looks for no expected_artifacts, so it takes a worker's word that the work is done. --keep-verify-commands keeps those checks, but they run outside the gate, and under ooo auto a model writes them.";

export function runtimeView(report: RuntimeReport): ViewBlock[] {
  const {
    state,
    hermes,
    scopes,
    keeps_verify_commands: keeps,
    changed,
    problems,
    refusal,
  } = report;
  const facts = [
    ['Hermes', hermes ?? ''],
    ['Workers get', scopes.join(', ')],
    ...changed.map(({ key, from, to }) => [key, `${String(from)} → ${String(to)}`]),
  ];
  const warnings = [...problems, ...(refusal ? [refusal] : [])];
  return [
    paragraph('The runtime is ', ...HEADLINES[state]),
    table(
      facts.flatMap(([name = '', value]) => (value ? [[tone('dim', name), value]] : [])),
      { indent: 2, overflow: 'wrap' },
    ),
    ...(state === 'on' ? [line(), paragraph(keeps ? WITH_CHECKS : WITHOUT_CHECKS)] : []),
    ...warnings.map((warning) => view.passage(warning)),
  ];
}
