import { posix } from 'node:path';
import type { CapabilityMap } from '../map/schema.ts';
import { isPlugin, type Subject as Entry } from '../map/wording.ts';
import type { Change, SubjectKind } from '../map/review-schema.ts';
import { hermesChangesIn, registrationKey, strongSigns } from './subjects.ts';
import { belongsTo, unreadIn } from './unread.ts';

/** A place that shows why a subject meets a condition. */
export interface Ground {
  /** Relative to the inspected path. */
  file: string;
  line: number | null;
  rule: string;
  snippet: string;
}

/** The evidence for a risk class or another `--fail-on` condition, strongest first. */
export function grounds(
  map: CapabilityMap,
  { kind, id }: { kind: SubjectKind; id: string },
  condition: string,
): Ground[] {
  if (kind === 'setting') {
    const setting = map.settings.find((each) => each.id === id);
    if (!setting) return [];
    const { file, line } = setting;
    const signs = condition === 'hostility' ? strongSigns(setting.hostility) : [];
    const words = signs.length > 0 ? signs.map(({ rule }) => rule) : setting.programs;
    return [{ file, line, rule: setting.kind, snippet: words.join(', ') }];
  }
  const entries: Entry[] = kind === 'skill' ? map.skills : map.plugins;
  const entry = entries.find((each) => each.id === id);
  if (!entry) return [];
  if (condition === 'unread') {
    return unreadIn(map.diagnostics)
      .filter((place) => belongsTo(entry.path, place))
      .map(({ file, line, code, message }) => ({ file, line, rule: code, snippet: message }));
  }
  const change = map.review?.against?.changes.find((each) => each.kind === kind && each.id === id);
  const found = condition === 'new' ? gainsIn(entry, change) : evidenceIn(entry, condition);
  return (found.length > 0 ? found : [openingOf(entry)]).map(({ file, line, rule, snippet }) => ({
    file: posix.join(entry.path, file),
    line,
    rule,
    snippet,
  }));
}

function evidenceIn(entry: Entry, condition: string): Ground[] {
  if (condition === 'hostility') return strongSigns(entry.hostility);
  const findings = entry.findings.filter((finding) => finding.class === condition);
  // Runnable content that could not be analysed counts as shell execution.
  return condition === 'unanalysed' || condition === 'shell_execution'
    ? [...findings, ...unanalysedIn(entry)]
    : findings;
}

function unanalysedIn({ unanalysed }: Entry): Ground[] {
  return unanalysed
    .filter(({ runnable }) => runnable)
    .map(({ file, line, reason }) => ({ file, line, rule: 'unanalysed', snippet: reason }));
}

function gainsIn(entry: Entry, change: Change | undefined): Ground[] {
  if (!change) return [];
  const { gained } = change;
  const mentions = (items: Entry['hosts'], names: readonly string[]): Ground[] =>
    items.filter(({ name }) => names.includes(name));
  return [
    ...(gained.hostility.length > 0 ? evidenceIn(entry, 'hostility') : []),
    ...entry.findings.filter((finding) =>
      hermesChangesIn([finding]).some((part) => gained.hermes_changes.includes(part)),
    ),
    ...gained.risk_classes.toReversed().flatMap((name) => evidenceIn(entry, name).slice(0, 1)),
    ...entry.findings.filter((finding) => gained.state.includes(`does ${finding.class}`)),
    ...mentions(entry.hosts, gained.hosts),
    ...mentions(entry.environment_variables, gained.secrets),
    ...mentions(entry.external_tools, gained.external_tools),
    ...mentions(entry.hermes_tools, gained.hermes_tools),
    ...[...entry.findings, ...entry.other_effects].filter(({ scopes }) =>
      scopes.some((scope) => gained.permissions.includes(scope)),
    ),
    ...(isPlugin(entry) ? entry.monkey_patches : []).filter(({ target }) =>
      gained.monkey_patches.includes(target),
    ),
    ...(isPlugin(entry) ? entry.registrations : []).filter((each) =>
      gained.registrations.includes(registrationKey(each)),
    ),
    ...unanalysedIn(entry).filter(({ file }) => gained.unanalysed.includes(file)),
  ];
}

/** Stands in where no single line is the cause. */
function openingOf(entry: Entry): Ground {
  const file = isPlugin(entry) ? (entry.manifest_file ?? entry.files[0]?.path) : 'SKILL.md';
  return { file: file ?? '.', line: null, rule: '', snippet: '' };
}
