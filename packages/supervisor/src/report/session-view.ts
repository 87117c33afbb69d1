import { displayPath, type Host } from '@ouroboros-hermes/core/host/host';
import { type Inline, view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { count } from '@ouroboros-hermes/core/text/words';
import { timeLeft } from '../session/approval.ts';
import { countWords } from './changes/counts.ts';
import { enforcementFacts, sandboxFacts } from './enforcement-words.ts';
import { gatewayFacts } from './gateway-report.ts';
import { changedWords, contactedWords, secretWords } from './outside-words.ts';
import { FOR_OUROBOROS } from './handoff/names.ts';
import { loopRunView } from './loop-run-view.ts';
import { reviewFacts } from './prediction.ts';
import type { SessionReport } from './schema.ts';
import { warningView } from './warnings.ts';
import { SHOWN, some, statusWord, usageWords, withTilde } from './words.ts';

const { line, paragraph, passage, table, tone } = view;

/** The answer first, then how it went and what to do next. `detailed` is for `status`. */
export function sessionView(report: SessionReport, host: Host, detailed: boolean): ViewBlock[] {
  const { status, reason, message, answer } = report;
  const { diff, undo } = report.changes;
  const why = status === 'completed' ? '' : ` (${reason ?? report.progress})`;
  const sections: ViewBlock[][] = [
    answer === null ? [] : [passage(answer.trim())],
    [
      line('Session ', tone('accent', report.session_id), ' ', statusWord(status), why),
      ...(message === null || status === 'completed' ? [] : [passage(message)]),
      table(factsOf(report, host, detailed), { indent: 2, overflow: 'wrap' }),
    ],
    report.review
      ? [
          table(
            reviewFacts(report.review).map(([name, value]) => [tone('dim', name), value]),
            { indent: 2, overflow: 'wrap' },
          ),
        ]
      : [],
    deniedView(report),
    report.missing_variables.map(({ skill, names }) =>
      paragraph(
        tone(
          'warning',
          `The skill ${skill} lacks ${names.join(', ')}. Export what is not set before you carry on.`,
        ),
      ),
    ),
    report.warnings.flatMap(warningView),
    diff === null || undo === null || status === 'running'
      ? []
      : [
          line(tone('dim', 'See the changes, or take them back.')),
          line('  ', diff),
          line('  ', undo),
        ],
    approvalView(report),
    report.next_commands.flatMap((next) => [
      line(tone('dim', next.reason)),
      line('  ', next.command),
    ]),
    loopRunView(report),
    report.session_audit ? auditView(report, report.session_audit, host) : [],
  ];
  return sections
    .filter((blocks) => blocks.length > 0)
    .flatMap((blocks, index) => (index === 0 ? blocks : [line(), ...blocks]));
}

function factsOf(report: SessionReport, host: Host, detailed: boolean): Inline[][] {
  const { hermes, grant } = report;
  const details = {
    Granted: `${grant.scopes.join(', ')}${grant.basis === 'allow' ? ' (by --allow)' : ''}`,
    Hermes: [hermes.version, hermes.profile && `profile ${hermes.profile}`, hermes.model]
      .filter(Boolean)
      .join(', '),
    Folder: report.cwd,
    Started: `${report.started_at.slice(0, 19).replace('T', ' ')} UTC, ${count(report.launches.length, 'launch', 'launches')}`,
    Log: withTilde(report.artifacts.log, host),
  };
  const facts = {
    ...gatewayFacts(report),
    Usage: usageWords(report.usage),
    Used: report.permissions_used.join(', '),
    Changed: changeWords(report, host),
    Secrets: secretWords(report.secrets),
    'Ran outside': some(
      report.programs.outside.map(({ program, owner }) => `${program} for ${owner}`),
      '',
    ),
    ...sandboxFacts(report),
    ...(detailed && details),
    Handoff: withTilde(report.artifacts.handoff ?? '', host),
  };
  return Object.entries(facts).flatMap(([name, value]) =>
    value === '' ? [] : [[tone('dim', name), value]],
  );
}

function changeWords({ changes, changed_files: files }: SessionReport, host: Host): string {
  const names = files.slice(0, SHOWN).map(({ path }) => displayPath(path, host));
  const more = changes.added + changes.modified + changes.deleted - names.length;
  const list = `${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
  return list === '' ? countWords(changes) : `${list} (${countWords(changes)})`;
}

function approvalView({ approval }: SessionReport): ViewBlock[] {
  if (!approval) return [];
  const { tool, call, scopes, until } = approval;
  const ask = `${tool} needs ${scopes.join(' and ')}, and is denied in ${timeLeft(until)} unless you answer:`;
  return [paragraph(tone('warning', ask)), passage(call.replace(/^/gm, '  │ '))];
}

function deniedView({ denied }: SessionReport): ViewBlock[] {
  if (denied.length === 0) return [];
  const distinct = [...new Map(denied.map((each) => [each.tool + each.summary, each])).values()];
  const rows = distinct
    .slice(0, SHOWN)
    .flatMap(({ tool, summary, message }) => [
      table([[[tool, '  ', tone('dim', summary)]]], { indent: 2 }),
      table([[message]], { indent: 4, overflow: 'wrap' }),
    ]);
  const rest =
    distinct.length > SHOWN ? [line(`  and ${distinct.length - SHOWN} more; see --json`)] : [];
  return [line(tone('strong', `${count(denied.length, 'call')} denied`)), ...rows, ...rest];
}

function auditView(
  report: SessionReport,
  audit: NonNullable<SessionReport['session_audit']>,
  host: Host,
): ViewBlock[] {
  const paths = (list: string[]): string => some(list.map((path) => displayPath(path, host)));
  const { source, chain } = audit;
  const { grant, programs, network } = report;
  const answers = {
    Source: source?.path ?? 'unknown',
    Version: `Hermes ${source?.runtime.version ?? 'unknown'}${source?.git_commit ? `, commit ${source.git_commit}` : ''}`,
    'Files read': paths(audit.files_read),
    'Files written': paths(audit.files_written),
    'Scopes used': some(audit.permissions_used),
    Contacted: contactedWords(network),
    'Changed outside': changedWords(network),
    Credentials: some(audit.credentials_required),
    Artifacts: some(
      audit.artifacts
        .map(({ path }) => path.slice(path.lastIndexOf('/handoff/') + '/handoff/'.length))
        .filter((name) => !FOR_OUROBOROS.includes(name)),
    ),
    ...enforcementFacts(report),
    'Past the gate': grant.bypasses.join('; '),
    'Programs refused': some(programs.refused.map(({ program, asker }) => `${program} (${asker})`)),
  };
  return [
    line(tone('strong', 'Audit')),
    table(
      Object.entries(answers).map(([name, value]) => [tone('dim', name), value]),
      { indent: 2, overflow: 'wrap' },
    ),
    line(tone('dim', '  To resume:  '), audit.resume),
    line(
      chain.problem === null
        ? tone('good', `  The log's hash chain is intact: ${count(chain.records, 'record')}.`)
        : tone('danger', `  The log's hash chain is broken. ${chain.problem}`),
    ),
  ];
}
