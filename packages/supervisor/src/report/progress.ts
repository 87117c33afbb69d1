import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { shorten } from '@ouroboros-hermes/core/text/words';
import { openQuestion } from '../session/approval.ts';
import type { LogRecord } from '../session/log/events.ts';
import type { Launch } from '../session/state.ts';

const { tone } = view;
const SUMMARY_BEFORE_A_CAUSE = 40;

/** What a chat or a gateway waits for, where that is a person. */
function waitingOf(launch: Launch): string | undefined {
  if (openQuestion(launch)) return 'waiting for your approval';
  const { start, latest } = launch;
  const { gate_armed, stop_requested, turn_started, turn_ended, model_failed, attendance } = latest;
  // Hermes reports no end for a turn that the provider refused.
  const ended = Math.max(turn_ended?.sequence ?? 0, model_failed?.sequence ?? 0);
  const isInTurn =
    Math.max(turn_started?.sequence ?? 0, latest.model_called?.sequence ?? 0) > ended;
  if (!start.grant.attended || !gate_armed || stop_requested || isInTurn) return undefined;
  if (start.invocation.command === 'gateway' && !latest.gateway_started) return undefined;
  return `waiting for a message${attendance?.attached === false ? ', detached' : ''}`;
}

/** What a running launch is doing. */
export function activityOf(launch: Launch | undefined): string {
  const waiting = launch && waitingOf(launch);
  if (waiting) return waiting;
  const step = launch?.step;
  switch (step?.type) {
    case undefined:
      return 'starting Hermes';
    case 'tool_allowed':
      return `running ${step.tool} ${shorten(step.summary, 60)}`.trim();
    case 'stop_requested':
      return 'stopping';
    case 'hermes_exited':
      return 'writing the handoff';
    default:
      return 'waiting for the model';
  }
}

/** The line that a record is worth to someone who watches, if any. */
export function progressLine(record: LogRecord): ViewBlock | undefined {
  const indent = 'role' in record && record.role !== 'agent' ? 4 : 2;
  const line = (...content: Parameters<typeof view.line>): ViewBlock =>
    view.table([[content]], { indent });
  const crossed = (tool: string, summary: string, why: string): ViewBlock =>
    line(
      tone('danger', '✗ '),
      tool,
      tone('dim', summary && `  ${shorten(summary, SUMMARY_BEFORE_A_CAUSE)}`),
      '  ',
      tone('warning', why),
    );
  switch (record.type) {
    case 'launch_started':
      return view.line(tone('dim', 'Session '), tone('accent', record.session_id));
    case 'tool_finished': {
      const { tool, summary, failure } = record;
      if (summary === undefined) return undefined;
      if (failure !== undefined) return crossed(tool, summary, failure);
      return line(tone('good', '✓ '), tool, '  ', tone('dim', summary));
    }
    case 'tool_denied':
      return crossed(record.tool, record.summary, `denied: ${record.message}`);
    case 'approval_requested':
      return line(tone('warning', '? '), record.tool, '  ', tone('dim', record.summary));
    case 'model_failed':
      return line(tone('warning', `! ${record.message}`));
    case 'subagent_started':
      return line(tone('accent', '↳ '), 'subagent  ', tone('dim', record.goal.text));
    case 'variables_missing':
      return line(tone('warning', `! ${record.skill} lacks ${record.names.join(', ')}`));
    case 'platform_changed':
      return line(record.name, '  ', tone('dim', record.problem ?? record.state.replace('_', ' ')));
    case 'message_delivered':
      return line(
        tone('accent', '→ '),
        record.platform,
        '  ',
        tone('dim', record.sent ? 'delivered' : 'not delivered'),
      );
    case 'job_judged':
      return line(
        `job ${record.name}  `,
        record.skipped ? tone('warning', `skipped: ${record.skipped}`) : tone('dim', 'starts'),
      );
    case 'stop_requested':
      return line(tone('warning', `! Stopping: ${record.reason}`));
    default:
      return undefined;
  }
}
