import { count, shorten } from '@ouroboros-hermes/core/text/words';
import type { RiskClass } from '@ouroboros-hermes/hermes-parse';
import type { Entry, RiskMap } from './schema.ts';

const RISK_WORDS: Record<RiskClass, string> = {
  read_only_guidance: 'nothing found',
  shell_execution: 'shell',
  filesystem_write: 'file writes',
  network_access: 'network',
  credentialed_mutation: 'outside changes',
  destructive: 'destructive',
};

function riskWords(classes: readonly RiskClass[]): string {
  return classes.map((name) => RISK_WORDS[name]).join(', ');
}

/** "shell, network; maybe destructive" */
export function askedWords({ risk_classes: classes, certainty }: Entry): string {
  const guesses = classes.filter(
    (name) => name !== 'read_only_guidance' && certainty?.[name] === 'may',
  );
  const sure = riskWords(classes.filter((name) => !guesses.includes(name)));
  return [sure, guesses.length > 0 && `maybe ${riskWords(guesses)}`].filter(Boolean).join('; ');
}

/** The evidence that the risk map only counts, the gravest first. Empty where it lists all. */
export function omissionWords({ findings, risk_classes: classes }: Entry): string {
  return [...classes.toReversed(), null]
    .flatMap((name) => {
      const lines = findings.reduce(
        (sum, each) => sum + (each.class === name ? (each.more ?? 0) : 0),
        0,
      );
      return lines > 0
        ? `${count(lines, 'more line')} for ${name ? RISK_WORDS[name] : 'other scopes'}`
        : [];
    })
    .join(', ');
}

export function summary({ jobs, webhooks, blueprints, profiles }: RiskMap): string {
  const counts = [
    count(jobs.length, 'cron job'),
    webhooks.length > 0 && count(webhooks.length, 'webhook'),
    blueprints.length > 0 && count(blueprints.length, 'blueprint'),
  ].filter(Boolean);
  const where = profiles.length > 1 ? ` in ${count(profiles.length, 'profile')}` : '';
  const idle = [...jobs, ...webhooks].filter((entry) => entry.will_fire === false).length;
  const suspect = [...jobs, ...webhooks, ...blueprints].filter(isSuspect).length;
  const clauses = [
    counts.join(', ') + where,
    idle > 0 && `${idle} will not fire`,
    suspect > 0 && `${suspect} with signs of hostility`,
  ];
  return `${clauses.filter(Boolean).join('; ')}.`;
}

export function releaseWords(map: RiskMap): string {
  return `By the rules of Hermes ${map.hermes_version}: ${map.hermes_version_reason}.`;
}

/** Weak signs of hostility are ordinary, and only the risk map has them. */
export function strongSignsOf({ hostility }: Entry): Entry['hostility'] {
  return hostility.filter(({ confidence }) => confidence !== 'low');
}

export function isSuspect(entry: Entry): boolean {
  return strongSignsOf(entry).length > 0;
}

/** What could run, and so is missing from what it asks for. */
export function blindSpots({ unanalysed }: Entry): Entry['unanalysed'] {
  return unanalysed.filter(({ runnable }) => runnable);
}

/** Where the zone is the machine's, the report says that it is a guess. */
export function zoneCaveat({ profiles, jobs }: RiskMap): string | undefined {
  const guessed = profiles.find(
    ({ name, timezone_source: source }) =>
      source === 'host' && jobs.some((job) => job.profile === name),
  );
  return (
    guessed &&
    `Where no time zone is configured, times are in this machine's (${guessed.timezone}).`
  );
}

export function when({
  schedule,
  timezone,
  repeat,
}: Pick<Entry, 'schedule' | 'timezone' | 'repeat'>): string {
  const zone = schedule.kind === 'cron' ? ` (${timezone})` : '';
  const limited = repeat.times !== null && schedule.kind !== 'once';
  return `${schedule.words}${zone}${limited ? `, ${repeat.completed} of ${repeat.times} runs made` : ''}`;
}

export function verdict({ will_fire: fires, reason }: Pick<Entry, 'will_fire' | 'reason'>): string {
  return fires ? 'yes' : `${fires === null ? 'unknown' : 'no'}: ${reason?.message}`;
}

export function recipientWords({ recipients, reach }: Entry): string {
  const direct = recipients.map(({ words }) => words).join('; ') || 'nobody';
  const onward = reach.forwarded_to.join(', ');
  return onward ? `${direct}; through other jobs, ${onward}` : direct;
}

/** What it could do and does not ask for. */
export function beyondWords({ risk_classes: asked, reach }: Entry): string {
  const classes = reach.risk_classes.filter(
    (name) => name !== 'read_only_guidance' && !asked.includes(name),
  );
  const servers = reach.mcp_servers.length > 0 && count(reach.mcp_servers.length, 'MCP server');
  return [riskWords(classes), servers].filter(Boolean).join(', ') || 'nothing more';
}

/** `2026-06-11 09:00`, with seconds only where they matter. */
export function shortTime(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 19).replace(/:00$/, '')}`;
}

/** Give it masked text: a token that is cut short no longer looks like one. */
export function oneLine(text: string, width: number): string {
  return shorten(text.trim().replace(/\s+/g, ' '), width);
}
