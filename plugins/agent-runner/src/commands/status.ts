import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { WaitingInput } from '../options/options.ts';
import { auditSession } from '@ouroboros-hermes/supervisor/report/session-audit';
import { sessionReport } from '@ouroboros-hermes/supervisor/report/session-report';
import { sessionView } from '@ouroboros-hermes/supervisor/report/session-view';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';
import { loopRunOf } from '@ouroboros-hermes/supervisor/closing/loop-run';
import { runtimeWarnings } from '../runtime/notices.ts';
import { follow } from '../watch/follow.ts';
import { outcomeOf, patienceOf } from '../watch/outcome.ts';

interface StatusInput extends WaitingInput {
  id: string;
  follow: boolean;
  wait: boolean;
  audit: boolean;
  here: boolean;
  job: string | undefined;
}

export async function status(input: StatusInput, context: CommandContext): Promise<CommandResult> {
  const { host, program } = context;
  if (input.here || input.job !== undefined)
    throw new CommandError('usage', `--here and --job filter the list. Leave "${input.id}" out.`);
  const session = findSession(host.stateDir, input.id, program, host.workdir);
  const state =
    input.follow || input.wait
      ? await follow(session, context, {
          offset: 0,
          seconds: patienceOf(input, host),
          quiet: !input.follow,
        })
      : await settle(session);
  const audit = input.audit ? auditSession(session, state) : undefined;
  const own = sessionReport(session, state);
  const additions = {
    warnings: [...own.warnings, ...(await runtimeWarnings(host))],
    ouroboros_run: await loopRunOf(session, state),
    session_audit: audit,
  };
  const report = { ...own, ...additions };
  const outcome = outcomeOf(session, state, input, host);
  const isCutShort = input.follow && report.status === 'running';
  const exitsAsTheRun = input.wait || isCutShort || outcome.exitCode === EXIT.failOnMatched;
  const exitCode = exitsAsTheRun ? outcome.exitCode : EXIT.done;
  const problem = audit?.chain.problem;
  return {
    document: {
      ...(exitsAsTheRun ? outcome.document : report),
      ...additions,
      ...(problem && { error: { code: 'log_changed', message: problem } }),
    },
    view: () => sessionView(report, host, true),
    exitCode: problem ? EXIT.failed : exitCode,
  };
}
