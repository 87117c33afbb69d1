import type { Result } from 'sarif';
import type { CapabilityMap } from '../../map/schema.ts';
import { isEmpty } from '../../review/against/compare.ts';
import { type Ground, grounds } from '../../review/grounds.ts';
import type { WaiverEntry } from '../../map/review-schema.ts';
import { keyOf, type ReviewSubject, subjectsOf } from '../../review/subjects.ts';
import { waiverFor, waiversOf } from '../../review/waivers/waivers.ts';
import { facetWords, labelOf, standingWords } from '../../review/wording.ts';
import { diagnosticRule, type SarifRule, SARIF_RULES } from './rules.ts';

/** One thing for code scanning to show. */
export interface Alert {
  rule: SarifRule;
  level: Result.level;
  /** What it is about. It holds no line and no hash, so an edit does not reopen the alert. */
  identity: string;
  message: string;
  grounds: Ground[];
  waiver?: WaiverEntry | undefined;
}

/** An alert for each verdict, not for each line: a skill with 80 commands is one decision. */
export function alertsOf(map: CapabilityMap): Alert[] {
  const diagnostics = map.diagnostics
    .filter(({ severity }) => severity !== 'info')
    .map(({ code, severity, file, line, message }): Alert => ({
      rule: diagnosticRule(code),
      level: severity === 'error' || map.review?.unread.includes(file) ? 'error' : 'warning',
      identity: file,
      message,
      grounds: [{ file, line, rule: code, snippet: '' }],
    }));
  return [...subjectsOf(map).flatMap((subject) => subjectAlerts(subject, map)), ...diagnostics];
}

function subjectAlerts(subject: ReviewSubject, map: CapabilityMap): Alert[] {
  const key = keyOf(subject);
  const waivers = waiversOf(subject, map.review?.waivers ?? []);
  const failing = map.review?.failures.find((failure) => keyOf(failure) === key)?.conditions ?? [];
  const gained = map.review?.against?.changes.find((change) => keyOf(change) === key)?.gained;
  const { risk_classes: classes, hostility, unanalysed } = subject.capabilities;

  // The rules that it meets, with what there is to add to each one's summary.
  const details = new Map<string, string>();
  for (const name of [...classes.filter((each) => each !== 'read_only_guidance'), ...failing])
    details.set(name, subject.certainty?.[name] === 'may' ? ' It only may.' : '');
  if (hostility.length > 0) details.set('hostility', '');
  if (unanalysed.length > 0) details.set('unanalysed', '');
  if (waiverFor('unread', waivers) && grounds(map, subject, 'unread').length > 0)
    details.set('unread', '');
  if (gained && !isEmpty(gained)) details.set('new', ` Gained ${facetWords(gained)}.`);
  const lapsed = waivers.filter(({ status }) => status !== 'active');
  if (lapsed.length > 0) {
    const words = lapsed.map((waiver) => ` Was: ${waiver.reason} (${standingWords(waiver)}).`);
    details.set('lapsed_waiver', words.join(''));
  }

  return SARIF_RULES.filter(({ id }) => details.has(id)).map((rule) => {
    const waiver = waiverFor(rule.id, waivers);
    return {
      rule,
      level: failing.includes(rule.id) ? 'error' : waiver ? 'note' : rule.level,
      identity: key,
      message: `${rule.summary}: ${labelOf(subject)}.${details.get(rule.id)}${waiver ? ` Waived: ${waiver.reason}` : ''}`,
      grounds: grounds(map, subject, rule.id),
      waiver,
    };
  });
}
