import { join } from 'node:path';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { saveHandoff } from '@ouroboros-hermes/core/command/save';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { view } from '@ouroboros-hermes/core/terminal/view';
import { defaultHermesHome, splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { buildHandoff } from '@ouroboros-hermes/supervisor/report/handoff/build';
import { FOR_OUROBOROS } from '@ouroboros-hermes/supervisor/report/handoff/names';
import { autoCommand } from '@ouroboros-hermes/supervisor/report/account';
import { resumeCommand } from '@ouroboros-hermes/supervisor/report/next-commands';
import { newestLaunch } from '@ouroboros-hermes/supervisor/report/session-report';
import { brokenLogWarning } from '@ouroboros-hermes/supervisor/report/warnings';
import { statusWord } from '@ouroboros-hermes/supervisor/report/words';
import { findSession } from '@ouroboros-hermes/supervisor/session/store/find';
import { settle } from '@ouroboros-hermes/supervisor/closing/settle';

export async function exportSession(
  input: { id: string; out: string | undefined },
  context: CommandContext,
): Promise<CommandResult> {
  const { host, program, audit } = context;
  const session = findSession(host.stateDir, input.id, program, host.workdir);
  const state = await settle(session);
  const launch = newestLaunch(session, state);
  const folder = input.out ?? join(host.outputDir, session.id);
  const homes = [
    ...state.launches.flatMap(({ latest }) => latest.hermes_identified?.home ?? []),
    defaultHermesHome(host),
  ];
  const warnings = state.brokenAt === undefined ? [] : [brokenLogWarning(state.brokenAt)];
  const handoff = saveHandoff(context, { folder, ...buildHandoff(session, context.now) }, [
    { path: host.stateDir, description: "the runner's state" },
    ...homes.map((home) => ({ path: splitHome(home).root, description: 'the Hermes home' })),
  ]);

  const shown = displayPath(folder, host);
  const resume = resumeCommand(/[/.]/.test(shown) ? shown : `./${shown}`, launch);
  const next = [
    { command: resume, reason: 'Continue the same Hermes conversation.' },
    autoCommand(shown, launch.start.settings.cwd),
  ];
  const { path, git_commit, runtime } = handoff.source;
  audit.answer({
    source: { path, git_commit, runtime },
    files_read: [session.path('log')],
    resume,
    downstream: next,
  });
  const files = handoff.artifacts.filter(
    ({ path: name }) => !name.includes('/') && !FOR_OUROBOROS.includes(name),
  );
  return {
    document: {
      session_id: session.id,
      status: handoff.status,
      out: folder,
      artifacts: handoff.artifacts,
      warnings,
      next_commands: next,
    },
    view: () => [
      view.line(
        'Exported session ',
        view.tone('accent', session.id),
        ' (',
        statusWord(handoff.status),
        `) to ${shown}`,
      ),
      view.table(
        files.map((file) => [file.path, view.tone('dim', file.description)]),
        { indent: 2 },
      ),
      ...warnings.map((warning) => view.paragraph(view.tone('warning', warning))),
      view.line(),
      ...next.flatMap(({ command, reason }) => [
        view.line(view.tone('dim', reason)),
        view.line('  ', command),
      ]),
    ],
  };
}
