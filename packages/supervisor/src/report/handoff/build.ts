import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Artifact, HandoffDraft, TrustDecision } from '@ouroboros-hermes/core';
import { CommandError, EXIT } from '@ouroboros-hermes/core/errors';
import type { HandoffSubject } from '@ouroboros-hermes/core/formats/handoff-subject';
import { renderSeed } from '@ouroboros-hermes/core/formats/seed';
import { SCHEMA_VERSION } from '@ouroboros-hermes/core/formats/version';
import { sha256 } from '@ouroboros-hermes/core/hash';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { renderMarkdown } from '@ouroboros-hermes/core/text/render-markdown';
import { RUNNER } from '../../author.ts';
import { inTableOrder } from '../../terms/grant.ts';
import { accountOf, autoCommand } from '../account.ts';
import { neededScopes, ownCommand, resumeCommand } from '../next-commands.ts';
import { newestLaunch, sessionReport } from '../session-report.ts';
import { readChain } from '../../session/log/chain.ts';
import { stateOf } from '../../session/log/log.ts';
import { longestText, longTextFiles } from '../../session/log/long-text.ts';
import type { Launch, SessionState } from '../../session/state.ts';
import type { Session } from '../../session/store/store.ts';
import { fileText } from '../../system/files.ts';
import { sessionChanges } from '../../workspace/changes/session-changes.ts';
import { comments, patchOf } from '../changes/patch.ts';
import { auditEventsOf } from './audit-events.ts';
import { goalOf, followUpSeed } from './follow-up.ts';
import { GOAL_FILE, HANDOFF_KIND, LOG_FILE, PATCH_FILE, SEED_FILE } from './names.ts';
import { overviewOf } from './overview.ts';
import { transcriptOf } from './transcript.ts';

/** The handoff of a session that has ended, however it ended. */
export function buildHandoff(
  session: Session,
  now: Date,
): { draft: HandoffDraft; artifacts: Artifact[] } {
  const log = readFileSync(session.path('log'));
  const chain = readChain(log.toString());
  const { records, head } = chain;
  const state = stateOf(chain);
  const launch = newestLaunch(session, state);
  const report = sessionReport(session, state);
  if (report.status === 'running') {
    const wait = ownCommand(launch.start.invocation, 'status', session.id, '--wait');
    const message = `Session ${session.id} is still running. Stop it, or wait for it: ${wait}`;
    throw new CommandError('session_running', message, EXIT.stillRunning);
  }
  const account = accountOf(session.id, state.launches, launch);
  const prompts = state.launches
    .filter(({ start, task }) => start.is_task && task !== '')
    .map(({ task }) => task);
  const goal = goalOf(report, prompts);
  const next = [
    { command: resumeCommand('.', launch), reason: 'Continue the same Hermes conversation.' },
    { command: `ooo workflow-ir inspect ${SEED_FILE}`, reason: 'Check the follow-up Seed.' },
    autoCommand('.', report.cwd),
  ];
  const json = (document: object): string =>
    renderJson({ schema_version: SCHEMA_VERSION, ...document }, RUNNER.mask);
  const events = auditEventsOf(state.launches, records).map((event) =>
    renderJson(event, RUNNER.mask, 0),
  );
  const artifacts: Artifact[] = [
    own(
      'report.md',
      'How it went, and what was enforced.',
      renderMarkdown(overviewOf(report, next), RUNNER),
    ),
    own('result.json', 'The session, as `status --json` reports it.', json(report)),
    said(
      'answer.md',
      "Hermes's answer, or its last words.",
      launch.answer ? `${visible(longestText(session, launch.answer))}\n` : '',
    ),
    said(
      'transcript.md',
      'Every message and tool call.',
      renderMarkdown(transcriptOf(session.id, records), RUNNER),
    ),
    said('stdout.txt', "Hermes's standard output.", contentOf(session.path('stdout'))),
    said('stderr.txt', "Hermes's standard error.", contentOf(session.path('stderr'))),
    own(
      'changed-files.json',
      'Files that changed, with their hashes.',
      json({ files: report.changed_files }),
    ),
    {
      ...said(PATCH_FILE, 'The changes, as `diff` shows them.', sessionPatch(session, state)),
      // It quotes files that git ignores, and that may be the user's alone to read.
      private: true,
    },
    own('audit.jsonl', "The session as the host's audit events.", events.join('')),
    said(LOG_FILE, 'The hash-chained log that all of this derives from.', log),
    {
      ...said(
        SEED_FILE,
        'A Seed for the work that follows.',
        renderSeed(followUpSeed(report, goal, now), RUNNER),
      ),
      private: true,
    },
    said(GOAL_FILE, 'Goal text for `ooo auto`.', `${goal}\n`),
    ...longTexts(session),
  ];
  const draft: HandoffDraft & HandoffSubject = {
    kind: HANDOFF_KIND,
    created_at: now.toISOString(),
    status: report.status,
    subject: {
      session_id: session.id,
      reason: report.reason,
      partial: report.status !== 'completed',
      cwd: report.cwd,
      hermes: report.hermes,
      launches: report.launches,
      log_head: head.hash,
    },
    source: { ...account.source, content_sha256: sha256(log), files: [], left_out: [] },
    files_read: account.files_read,
    files_written: account.files_written,
    permissions_used: account.permissions_used,
    systems_contacted: account.systems_contacted,
    systems_changed: account.systems_changed,
    contacts_not_known: account.contacts_not_known,
    changes_not_known: account.changes_not_known,
    scopes: inTableOrder([
      ...state.launches.flatMap(({ scopes }) => [...scopes]),
      ...neededScopes(launch),
    ]),
    credentials: account.credentials_required,
    unresolved_decisions: openDecisions(launch),
    goal,
    next_commands: next,
  };
  return { draft, artifacts };
}

function own(path: string, description: string, content: Artifact['content']): Artifact {
  return { path, description, content };
}

/** Holds what the model or its tools said. */
function said(path: string, description: string, content: Artifact['content']): Artifact {
  return { path, description, content, untrusted: true };
}

/** These files are read in terminals, and hold what the model and its tools chose. */
function visible(text: string): string {
  return printable(text.replaceAll('\r\n', '\n'));
}

/** A damaged snapshot must not cost a session its handoff. */
function sessionPatch(session: Session, state: SessionState): string {
  try {
    return patchOf(sessionChanges(session, state));
  } catch (error) {
    if (error instanceof CommandError) return comments(error.message.split('\n'));
    throw error;
  }
}

function contentOf(path: string): Artifact['content'] {
  return visible(fileText(path));
}

function longTexts(session: Session): Artifact[] {
  return longTextFiles(session).map((file) =>
    said(file, 'A text too long for the log.', contentOf(join(session.folder, file))),
  );
}

function openDecisions(launch: Launch): TrustDecision[] {
  return neededScopes(launch).map((scope) => ({
    id: scope,
    question: `Should the agent be granted ${scope}?`,
    evidence: [
      ...launch.denied
        .filter(({ scopes }) => scopes.includes(scope))
        .map(({ tool, summary }) => `${tool} ${summary}`.trim()),
      ...launch.traffic.refused
        .filter((request) => request.scope === scope)
        .map(({ method, host, path }) => `${method} ${host}${path}`),
    ],
  }));
}
