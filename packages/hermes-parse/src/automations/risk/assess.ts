import { RISK_CLASSES, type RiskClass } from '../../effects/risk-classes.ts';
import { isScope, type Scope, SCOPES } from '../../scopes/scope-table.ts';
import { type Automation, info, type Note, warning } from '../automation.ts';
import { type ContextLink, contextNotes, onCycles, spread } from '../context-flow.ts';
import { maskRecipient } from '../delivery/mask-addresses.ts';
import { BOT_CHAT } from '../delivery/recipient.ts';
import { jobFiredBy } from '../route-job.ts';
import { optionalText, textOf } from '../../syntax/json/json-values.ts';
import type { ScriptFile } from '../script.ts';
import type { Equipment } from '../toolsets.ts';
import { fieldConduct } from './field-conduct.ts';
import { type Conduct, type Risk, riskOf, unread } from './risk.ts';
import type { SkillLink, ProfileResources } from './profile-resources.ts';
import { skillNotes } from './skill-notes.ts';

/** What an automation could do, asked for or not. */
export interface Reach extends Equipment {
  riskClasses: RiskClass[];
  scopes: Scope[];
  /** What the jobs ask for whose output comes in through `context_from`, however indirectly. */
  inflow: RiskClass[];
  /** The platforms that its output gets to by way of other jobs. */
  forwardedTo: string[];
}

export interface Assessment {
  scriptFile: ScriptFile | undefined;
  monitorFile: ScriptFile | undefined;
  skillLinks: SkillLink[];
  contextLinks: ContextLink[];
  /** From its prompt, script, skills, recipients and the toolsets that it lists. */
  asks: Risk;
  reach: Reach;
  notes: Note[];
}

const UNREAD_CONFIG =
  'It was not read, so the tools, skills and time zone of this run are unknown.';
const ALL_SCOPES = Object.keys(SCOPES).filter(isScope);

/** Assesses one profile's automations together, since output flows between them. */
export function assess<Job extends Automation>(
  jobs: readonly Job[],
  resources: ProfileResources,
  linksOf: (job: Job) => ContextLink[],
): (Job & Assessment)[] {
  const assessed = jobs.map((job) => ({ ...job, ...assessAlone(job, resources, linksOf(job)) }));
  const byId = new Map(assessed.filter(({ kind }) => kind === 'cron').map((job) => [job.id, job]));
  const edges = assessed.flatMap((job) =>
    job.contextLinks.flatMap(({ id, status }) => {
      const source = status === 'linked' && byId.get(id);
      return source ? [[source, job] as const] : [];
    }),
  );
  const inflows = spread(edges, ({ asks }) => asks.riskClasses);
  const outflows = spread(
    edges.map(([from, to]) => [to, from] as const),
    ({ recipients }) => recipients.map((to) => maskRecipient(to).platform ?? 'home channels'),
  );
  const fetched = spread(edges, ({ asks }) =>
    asks.scopes.filter((scope) => scope.endsWith(':read')),
  );
  const circling = onCycles(edges);

  for (const job of new Set(edges.flat())) {
    const { reach, notes } = job;
    reach.inflow = ordered([...(inflows.get(job) ?? [])]);
    reach.forwardedTo = [...(outflows.get(job) ?? [])].sort();
    if (fetched.has(job) && reach.toolsets.includes('terminal'))
      notes.push(
        warning(
          'untrusted_inflow',
          'Output of a job that reads the network joins its prompt, and it has the terminal. Narrow its enabled_toolsets.',
        ),
      );
    const onward: RiskClass[] =
      reach.forwardedTo.length > 0 ? ['network_access', 'credentialed_mutation'] : [];
    reach.riskClasses = ordered([...reach.riskClasses, ...reach.inflow, ...onward]);
    if (circling.has(job))
      notes.push(info('context_cycle', 'Its own output comes back to it through context_from.'));
  }
  return assessed.map((job) => withFiredJob(job, assessed));
}

/** A route that starts a job does all that the job does. */
function withFiredJob<Job extends Automation & Assessment>(route: Job, jobs: readonly Job[]): Job {
  if (route.firesJob === undefined) return route;
  const job = jobFiredBy(route, jobs);
  if (!job) {
    const message = `It starts the job "${route.firesJob}", which was not found beside it.`;
    const asks = riskOf([route.asks, unread('cron_job', message)]);
    const reach = widened(route.reach, asks);
    return { ...route, asks, reach, notes: [...route.notes, warning('job_not_found', message)] };
  }
  const asks = riskOf([route.asks, job.asks]);
  const note = info(
    'fires_job',
    `Each event runs the job ${job.id}, with this prompt added to its own.`,
  );
  const { recipients } = job;
  return {
    ...route,
    asks,
    recipients,
    reach: widened(job.reach, asks),
    notes: [...route.notes, note],
  };
}

function widened(reach: Reach, ...risks: Pick<Risk, 'riskClasses' | 'scopes'>[]): Reach {
  const all = [reach, ...risks];
  return {
    ...reach,
    riskClasses: ordered(all.flatMap(({ riskClasses }) => riskClasses)),
    scopes: ALL_SCOPES.filter((scope) => all.some(({ scopes }) => scopes.includes(scope))),
  };
}

/** A route that is bound to another profile runs with that one's scripts, skills and tools. */
function foreignProfile({ kind, record, profile }: Automation): Conduct[] {
  const other = kind === 'webhook' && optionalText(record['profile']);
  if (!other || other === profile) return [];
  const reason = `It runs with the scripts, skills and tools of the profile "${other}", which were not read for it.`;
  return [unread('profile', reason)];
}

function assessAlone(
  job: Automation,
  resources: ProfileResources,
  contextLinks: ContextLink[],
): Assessment {
  const script = job.script === undefined ? undefined : resources.script(job.script);
  const { release, config } = resources.place;
  const project = resources.projectAt(job.noAgent ? undefined : job.workdir);
  const monitor = job.monitor?.kind === 'script' ? resources.script(job.monitor.source) : undefined;
  const scripts = [script, monitor].filter((each) => each !== undefined);
  const prompts = [job.prompt, textOf(job.record['manual_run_prompt'])].filter(Boolean);
  const skills = job.noAgent ? [] : job.skills.map(resources.skills);
  const { toolsets, mcpServers, own, risk } = resources.equipment(job);
  const asks = riskOf([
    ...(job.noAgent ? [] : prompts.map(resources.prompt)),
    ...[...scripts, ...skills].flatMap(({ conduct }) => conduct),
    fieldConduct(
      job,
      scripts.map(({ file }) => file),
      release,
    ),
    ...(release.has.routeToolsets ? foreignProfile(job) : []),
    ...(config?.isUnread && !job.noAgent ? [unread('config.yaml', UNREAD_CONFIG)] : []),
    ...own,
  ]);
  const skillLinks = skills.flatMap(({ links }) => links);
  const wakesBot = release.has.botChat && job.recipients.some((to) => to.platform === BOT_CHAT);
  return {
    scriptFile: script?.file,
    monitorFile: monitor?.file,
    skillLinks,
    contextLinks,
    asks,
    reach: widened(
      { toolsets, mcpServers, riskClasses: [], scopes: [], inflow: [], forwardedTo: [] },
      asks,
      risk,
      ...(project.names.length > 0 ? [riskOf(project.conduct)] : []),
      ...(wakesBot ? [riskOf(resources.kit('cli', ['hermes-cli']).own)] : []),
    ),
    notes: [
      ...job.notes,
      ...scripts.flatMap(({ file }) => file.note ?? []),
      ...(job.kind === 'cron' && job.workdir && !job.scriptFolder && script?.file.status === 'found'
        ? [info('script_folder', 'Its script runs in its own folder, not in the workdir.')]
        : []),
      ...skillLinks.flatMap((link) => skillNotes(link, job.kind)),
      ...(project.names.length > 0
        ? [
            info(
              'project_skills',
              `Its workdir is a trusted project, whose skills its agent can load: ${project.names.join(', ')}.`,
            ),
          ]
        : []),
      ...contextNotes(contextLinks),
    ],
  };
}

/** In the usual order. `read_only_guidance` stands only alone. */
function ordered(classes: readonly RiskClass[]): RiskClass[] {
  const found = RISK_CLASSES.filter((name) => classes.includes(name));
  return found.length > 1 ? found.filter((name) => name !== 'read_only_guidance') : found;
}
