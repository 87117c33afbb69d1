import { type MarkdownBlock, md } from '@ouroboros-hermes/core/text/markdown';
import { upcomingRuns } from '@ouroboros-hermes/hermes-parse/automations/schedule/forecast';
import type { Item } from '../map/risk-map.ts';
import type { Entry } from '../map/schema.ts';
import { oneLine } from '../map/wording.ts';

const WEEK = 7 * 24 * 60 * 60 * 1000;
/** More would be unreadable, and Mermaid refuses very large diagrams. */
const MOST_JOBS = 30;
const MOST_LINKS = 150;
/** A job that runs more often is drawn as one bar. */
const MOST_MARKS = 28;
const LABEL_WIDTH = 32;

/** A Gantt chart with a row per job and a mark per run, each on its own zone's clock. */
export function weekPicture(items: readonly Item[], now: Date): MarkdownBlock[] {
  const end = now.getTime() + WEEK;
  const active = items.filter(
    ({ automation }) => (automation.forecast.series?.first ?? Infinity) <= end,
  );
  if (active.length === 0) return [md.paragraph('No job runs in the next seven days.')];

  const rows = active.slice(0, MOST_JOBS).flatMap(({ automation: { forecast }, entry }, index) => {
    const reading = (run: number): string =>
      new Date(run + (forecast.series?.zone.offsetAt(run) ?? 0)).toISOString().slice(0, 16);
    const runs = upcomingRuns(forecast, MOST_MARKS + 1, end).map(reading);
    const marks =
      runs.length > MOST_MARKS
        ? [
            `${label(entry.schedule.words.replaceAll(':', '.'), 80)} :active, ${runs[0]}, ${reading(end)}`,
          ]
        : runs.map((run) => `\u00b7 :${run}, 90m`);
    return [`section ${index + 1}. ${label(entry.name)}`, ...marks];
  });
  const chart = [
    '---\ndisplayMode: compact\nconfig: { gantt: { leftPadding: 220 } }\n---',
    'gantt',
    'dateFormat YYYY-MM-DDTHH:mm',
    'axisFormat %a %d',
    'tickInterval 1day',
    'todayMarker off',
    ...rows,
  ];
  return [
    md.fence('mermaid', chart.join('\n')),
    ...omitted(MOST_JOBS, active.length, 'jobs that run'),
  ];
}

/** Each arrow carries a job's output: into another job, or out to a platform. */
export function contextPicture(items: readonly Item[]): MarkdownBlock[] {
  const jobs = items.map(({ entry }) => entry).filter(({ kind }) => kind === 'cron');
  const byId = new Map(jobs.toReversed().map((job) => [`${job.profile}/${job.id}`, job]));
  const links = jobs.flatMap((job) => job.context_from.map((link) => ({ job, ...link })));
  if (links.length === 0) return [md.paragraph("No job reads another job's output.")];

  const names = new Map<Entry, string>();
  const lines: string[] = [];
  const node = (job: Entry): string => {
    const name = names.get(job) ?? `job${names.size}`;
    if (names.has(job)) return name;
    names.set(job, name);
    lines.push(`${name}["${label(job.name)}<br>${job.stem}"]`);
    job.recipients.forEach(({ platform }, index) =>
      lines.push(`${name} ==> ${name}to${index}(["${label(platform ?? 'home channel')}"])`),
    );
    return name;
  };
  links.slice(0, MOST_LINKS).forEach(({ job, id, status }, index) => {
    const source = status === 'linked' ? byId.get(`${job.profile}/${id}`) : undefined;
    const from = source
      ? `${node(source)} -->`
      : `lost${index}["${label(id)}"] -. ${label(status.replace('_', ' '))} .->`;
    lines.push(`${from} ${node(job)}`);
  });
  return [
    md.fence('mermaid', ['flowchart LR', ...lines].join('\n')),
    ...omitted(MOST_LINKS, links.length, 'links'),
  ];
}

/** Only letters, digits and harmless marks, so that a name cannot add to the diagram. */
function label(text: string, width = LABEL_WIDTH): string {
  return oneLine(text.replace(/[^\p{L}\p{N}\p{M} .,_…-]/gu, ' '), width) || '-';
}

function omitted(shown: number, total: number, what: string): MarkdownBlock[] {
  return total > shown
    ? [md.paragraph(`The picture shows the first ${shown} of ${total} ${what}.`)]
    : [];
}
