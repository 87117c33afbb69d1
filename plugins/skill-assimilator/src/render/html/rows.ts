import { changeWords } from '@ouroboros-hermes/core/command/review';
import { trustCommand } from '@ouroboros-hermes/core/host/trust-command';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import { hostOf } from '@ouroboros-hermes/hermes-parse/effects/judge/requests';
import { isScope, SCOPES } from '@ouroboros-hermes/hermes-parse/scopes/scope-table';
import type { Review, SubjectKind } from '../../map/review-schema.ts';
import type { CapabilityMap, SettingEntry, SkillEntry } from '../../map/schema.ts';
import { standingOf } from '../../map/surface-wording.ts';
import {
  firstOf,
  isPlugin,
  needsOf,
  nounOf,
  scopeCaveats,
  type Subject,
} from '../../map/wording.ts';
import { keyOf } from '../../review/subjects.ts';
import { waiversOf } from '../../review/waivers/waivers.ts';
import { facetWords, standingWords } from '../../review/wording.ts';
import { settingFacts } from '../tables.ts';
import { settingEvidence, subjectEvidence } from './evidence-groups.ts';
import type { Attention, Command, Row } from './page-data.ts';
import { settingTags, subjectTags, tagsOf, type TagText } from './tags.ts';

const HOSTS_SHOWN = 3;
const CONTACTS = new Set(['network_access', 'credentialed_mutation']);

/** What an entry says of itself, before it is ranked or reviewed. */
type Described = Omit<Row, 'attention'> & { kind: SubjectKind };

export function rowsOf({ skills, plugins, settings, attention, review }: CapabilityMap): Row[] {
  const ranking = new Map(
    attention.map(({ reasons, evidence, ...entry }, index): [string, Attention] => [
      keyOf(entry),
      { rank: index + 1, reasons, evidence: evidence && [placeOf(evidence), evidence.snippet] },
    ]),
  );
  return [...[...skills, ...plugins].map(subjectRow), ...settings.map(settingRow)].map((row) => {
    const { tags, remarks } = reviewNotes(row, review);
    return {
      ...row,
      attention: ranking.get(keyOf(row)) ?? null,
      tags: [...tags, ...row.tags],
      remarks: [...remarks, ...row.remarks],
      needs: row.needs.filter(([, values]) => values.length > 0),
    };
  });
}

function subjectRow(subject: Subject): Described {
  const { id, name, description, profile, version } = subject;
  const standing = isPlugin(subject) ? standingOf(subject).map((fact) => fact.join(': ')) : [];
  const hosts = subject.hosts.map((host) => host.name);
  return {
    kind: nounOf(subject),
    id,
    name,
    description,
    profile,
    tags: subjectTags(subject),
    hosts: hostWords(hosts, hasUnknownHosts(subject)),
    remarks: standing.length > 0 ? [standing.join('\n')] : [],
    needs: [
      ...needsOf(subject),
      ['Set in .env', subject.secrets_set ?? []],
      ['Used by the jobs', isPlugin(subject) ? [] : (subject.used_by_jobs ?? [])],
      ['Folder', [subject.path]],
      ['Version', version === null ? [] : [version]],
    ],
    hash: subject.content_sha256,
    grant: isPlugin(subject) ? null : grantOf(subject),
    evidence: subjectEvidence(subject),
  };
}

function settingRow(setting: SettingEntry): Described {
  const { id, profile, endpoint, caution } = setting;
  const served = endpoint === null ? [] : (hostOf(endpoint) ?? []);
  const hosts = [...new Set(setting.hosts.concat(served))];
  return {
    kind: 'setting',
    id,
    name: id,
    // Its marks show its classes.
    description: [caution, settingFacts({ ...setting, risk_classes: [] })]
      .filter(Boolean)
      .join(' '),
    profile,
    tags: settingTags(setting),
    hosts: hostWords(
      hosts,
      hosts.length === 0 && setting.risk_classes.some((each) => CONTACTS.has(each)),
    ),
    remarks: [],
    needs: [
      ['Set in', setting.line === null ? [] : [placeOf(setting)]],
      ['Secrets', setting.credentials],
      ['Hosts', hosts],
      ['Programs', setting.programs],
    ],
    hash: setting.content_sha256,
    grant: null,
    evidence: settingEvidence(setting),
  };
}

/** Null where nothing is contacted. */
function hostWords(hosts: readonly string[], hasUnknown: boolean): string | null {
  if (hosts.length === 0) return hasUnknown ? 'not known' : null;
  const { shown, more } = firstOf(hosts, HOSTS_SHOWN);
  const rest = [more > 0 && ` and ${more} more`, hasUnknown && '; any others not known'];
  return [shown.join(', '), ...rest].filter(Boolean).join('');
}

/** Some contact names none of the hosts, by its text or its service. */
function hasUnknownHosts({ findings, hosts }: Subject): boolean {
  return findings.some(
    ({ class: riskClass, snippet, full_text: text = snippet, service }) =>
      CONTACTS.has(riskClass) &&
      !hosts.some(
        ({ name }) => text.includes(name) || (service !== null && name.includes(service)),
      ),
  );
}

function grantOf(skill: SkillEntry): Command {
  const scopes = skill.permissions.filter(isScope);
  const confirmed = scopes.filter((scope) => SCOPES[scope].confirmed);
  const confirming =
    confirmed.length > 0 ? [`Each run also needs --confirm ${confirmed.join()}.`] : [];
  return {
    purpose: 'To trust the runner with what this skill needs, on top of what it has:',
    line: trustCommand('hermes-agent-runner', ['hermes:launch', ...scopes]),
    note: [...confirming, ...scopeCaveats(skill)].join(' '),
  };
}

function reviewNotes(
  subject: Pick<Described, 'kind' | 'id'>,
  review: Review | undefined,
): Pick<Row, 'tags' | 'remarks'> {
  const isOwn = ({ kind, id }: typeof subject): boolean =>
    id === subject.id && kind === subject.kind;
  const failure = review?.failures.find(isOwn);
  const change = review?.against?.changes.find(isOwn);
  const tags = new Set<TagText>();
  const remarks: string[] = [];
  if (failure) {
    tags.add('fails');
    remarks.push(`Fails on ${failure.conditions.join(', ')}.`);
  }
  if (change && change.status !== 'removed') {
    const [gained, lost] = [facetWords(change.gained), facetWords(change.lost)];
    tags.add(change.status);
    if (gained) tags.add('gained');
    remarks.push(
      `Since the earlier review: ${changeWords(change)}.${gained && ` Gained ${gained}.`}${lost && ` Lost ${lost}.`}`,
    );
  }
  for (const waiver of waiversOf(subject, review?.waivers ?? [])) {
    if (waiver.status !== 'unmatched')
      tags.add(waiver.status === 'active' ? 'waived' : `${waiver.status} waiver`);
    remarks.push(
      `Waiver of ${waiver.allow.join(', ')} (${standingWords(waiver)}): ${waiver.reason}`,
    );
  }
  return { tags: tagsOf(...tags), remarks };
}
