import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import { isGranted, isLeftOut } from '../terms/grant.ts';
import type { HostRefusal } from '../terms/hosts.ts';
import { commandToTrust } from '../terms/trust.ts';
import type { Launch } from '../session/state.ts';
import { canWrite } from '../terms/can-write.ts';
import { driftWords, reviewAgain } from './drift.ts';
import { hasFreeShell, sandboxReport } from './enforcement.ts';
import { fixedFolderWarning } from './enforcement-words.ts';
import { borderWarnings } from './outside-words.ts';

type Warning = string | false;

const MOST_HOSTS = 12;
const MOST_GIT_PROGRAMS = 20;
const TO_GRANT = 'To grant that:';
const TO_REVIEW = 'To review it again:';

const REFUSAL_WORDS: Record<HostRefusal, string> = {
  scope_not_granted: 'needs network:read',
  host_not_listed: 'not named with --host',
  this_machine: 'this machine; see --port',
};

/** What the user should know about a launch, whatever its outcome. */
export function warningsOf(launch: Launch, brokenAt?: number): string[] {
  return [
    brokenAt !== undefined && brokenLogWarning(brokenAt),
    ...aboutTheSandbox(launch),
    ...borderWarnings(launch),
    ...aboutIdleFlags(launch),
    ...aboutGit(launch),
    ...aboutPolicy(launch),
    aboutChanges(launch),
    aboutDrift(launch),
  ].filter((warning) => warning !== false);
}

/** A command gets a line of its own, since one that was wrapped cannot be copied. */
export function warningView(warning: string): ViewBlock[] {
  const [words = '', command] = warning.split(new RegExp(`(?<=${TO_GRANT}|${TO_REVIEW}) `));
  return [
    view.paragraph(view.tone('warning', words)),
    ...(command === undefined ? [] : [view.line('  ', command)]),
  ];
}

function aboutDrift({ start: { settings, invocation } }: Launch): Warning {
  const { drift } = settings.review ?? {};
  if (!drift) return false;
  const { command } = reviewAgain(drift.source, drift.handoff, invocation);
  return `${driftWords(drift.changes)} ${TO_REVIEW} ${command}`;
}

export function brokenLogWarning(line: number): string {
  return `The log is not as it was written, from line ${line} on, so what it tells may be wrong.`;
}

function aboutTheSandbox(launch: Launch): Warning[] {
  const { start, latest } = launch;
  const problem = latest.sandbox_unavailable?.problem;
  const isFree = hasFreeShell(launch) && latest.gate_armed !== undefined;
  const refused = launch.refusedHosts.map(
    ({ host, reason }) => `${host} (${REFUSAL_WORDS[reason]})`,
  );
  return [
    fixedFolderWarning(sandboxReport(launch)),
    isFree &&
      start.settings.sandbox === 'auto' &&
      problem !== undefined &&
      `Commands are not confined, since there is no sandbox: ${problem}. The gate judges what a command shows, but nothing keeps one that it allows from writing outside the workspace, reading credentials or reaching the network.`,
    isFree &&
      start.grant.narrowing.hosts !== undefined &&
      'Without the sandbox, --host holds only for web tools, not for commands.',
    refused.length > 0 &&
      `The sandbox kept commands from ${refused.slice(0, MOST_HOSTS).join(', ')}${refused.length > MOST_HOSTS ? ' and more' : ''}.`,
  ];
}

function aboutPolicy({ latest: { policy_restored: restored } }: Launch): Warning[] {
  if (!restored) return [];
  const kept = restored.kept ? ` If the change was yours, it is in ${restored.kept}.` : '';
  return [`${restored.path} was put back, since a command may have changed it.${kept}`];
}

function aboutChanges({ latest, scopes }: Launch): Warning {
  const changed = latest.workspace_changed;
  if (!changed)
    return (
      !!latest.launch_ended &&
      canWrite(scopes) &&
      'What commands changed in the workspace is not known, since its snapshot was lost.'
    );
  if (changed.unlisted)
    return `The record names only ${changed.files.length} of the changed files. \`diff\` and \`undo\` go by the snapshot, not by that list.`;
  return !changed.complete && 'The workspace is too large to list all changes.';
}

export function aboutGit({ latest }: Launch): Warning[] {
  const programs = latest.workspace_changed?.git_programs ?? [];
  const more = programs.length - MOST_GIT_PROGRAMS;
  return [
    ...programs.slice(0, MOST_GIT_PROGRAMS).map(
      ({ kind, file, setting }) =>
        ({
          hook: `The git hook ${file} is new or changed, and git will run it outside any session.`,
          setting: `The git setting ${setting} in ${file} is new or changed, and can make git run a program outside any session.`,
          unread: `The git configuration ${file} is new or changed, and too large to check for programs.`,
        })[kind],
    ),
    more > 0 && `The log names ${more} more such git hooks and settings.`,
  ];
}

/** What was asked for and did not take effect. No denial tells of it: the agent never got to try. */
function aboutIdleFlags({ start: { grant, settings }, latest }: Launch): Warning[] {
  // A policy's `only` is a ceiling, and asks for nothing.
  const untrusted = (settings.narrowing.only ?? [])
    .filter((scope) => ![...grant.trusted, ...grant.confirmed].includes(scope))
    .filter((scope) => !isLeftOut(scope, grant.narrowing))
    // A job that is run without confirming its delivery is a rehearsal, and lacks nothing.
    .filter((scope) => !(settings.review?.job && SCOPES[scope].confirmed));
  const fix =
    grant.basis === 'trust' ? commandToTrust(untrusted, grant) : `--allow ${untrusted.join(',')}`;
  const { commands = settings.variables, withheld = [] } =
    latest.hermes_identified?.environment ?? {};
  return [
    ...grant.confirmed.map(
      (scope) =>
        !isGranted(scope, grant) &&
        `${scope} was confirmed, but is not trusted or was left out, so it is not granted.`,
    ),
    untrusted.length > 0 &&
      `${settings.review ? 'Reviewed' : 'Asked for'}, but not trusted and so not granted: ${untrusted.join(', ')}. ${TO_GRANT} ${fix}`,
    ...settings.variables
      .filter((name) => !commands.includes(name))
      .map((name) =>
        withheld.includes(name)
          ? `--env did not pass ${name}, whose value looks like a secret. Use --secret.`
          : `--env names ${name}, which is not set.`,
      ),
    latest.toolsets_unknown !== undefined &&
      `Hermes has no toolset named ${latest.toolsets_unknown.names.join(', ')}. To list them: hermes tools list`,
  ];
}
