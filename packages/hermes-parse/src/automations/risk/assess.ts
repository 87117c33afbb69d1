import { RISK_CLASSES, type RiskClass } from '../../effects/risk-classes.ts';
import { isScope, type Scope, SCOPES } from '../../scopes/scope-table.ts';
import { type Automation, info, type Note, warning } from '../automation.ts';
import { type ContextLink, contextNotes, onCycles, spread } from '../context-flow.ts';
import { maskRecipient } from '../delivery/mask-addresses.ts';
import { optionalText } from '../../syntax/json/json-values.ts';
import type { ScriptFile } from '../script.ts';
import type { Equipment } from '../toolsets.ts';
import { fieldConduct } from './field-conduct.ts';
import { type Risk, riskOf } from './risk.ts';
import type { SkillLink, ProfileResources } from './profile-resources.ts';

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
  skillLinks: SkillLink[];
  contextLinks: ContextLink[];
  /** From its prompt, script, skills, recipients and the toolsets that it lists. */
  asks: Risk;
  reach: Reach;
  notes: Note[];
}

const SKIPPED = {
  missing: 'is not installed in this profile',
  ambiguous: 'fits several skills',
  refused: 'is disabled, or not for this system',
};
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
  return assessed;
}

function assessAlone(
  job: Automation,
  resources: ProfileResources,
  contextLinks: ContextLink[],
): Assessment {
  const script = job.script === undefined ? undefined : resources.script(job.script);
  const monitorName = optionalText(job.record['monitor_script']);
  const monitor = monitorName === undefined ? undefined : resources.script(monitorName);
  const skills = job.noAgent ? [] : job.skills.map(resources.skills);
  const { toolsets, mcpServers, own, risk } = resources.equipment(job);
  const asks = riskOf([
    ...(job.noAgent ? [] : [resources.prompt(job.prompt)]),
    ...(script?.conduct ?? []),
    ...(monitor?.conduct ?? []),
    ...skills.flatMap(({ conduct }) => conduct),
    fieldConduct(job, Boolean(script ?? monitor)),
    ...own,
  ]);
  const skillLinks = skills.flatMap(({ links }) => links);
  return {
    scriptFile: script?.file,
    skillLinks,
    contextLinks,
    asks,
    reach: {
      toolsets,
      mcpServers,
      riskClasses: ordered([...asks.riskClasses, ...risk.riskClasses]),
      scopes: ALL_SCOPES.filter(
        (scope) => asks.scopes.includes(scope) || risk.scopes.includes(scope),
      ),
      inflow: [],
      forwardedTo: [],
    },
    notes: [
      ...job.notes,
      ...(script?.file.note ? [script.file.note] : []),
      ...(job.kind === 'cron' && job.workdir && script?.file.status === 'found'
        ? [info('script_folder', 'Its script runs in its own folder, not in the workdir.')]
        : []),
      ...skillLinks.flatMap(skillNote),
      ...(job.kind === 'cron' ? skillLinks.flatMap(blockedSkillNote) : []),
      ...contextNotes(contextLinks),
    ],
  };
}

function skillNote({ name, status }: SkillLink): Note[] {
  if (status === 'found') return [];
  if (status === 'no_home')
    return [
      warning(
        'skill_unread',
        `The skill "${name}" was not read, because the store is outside a Hermes home.`,
      ),
    ];
  return [
    warning(
      `skill_${status}`,
      `The skill "${name}" ${SKIPPED[status]}, so Hermes runs the job without it.`,
    ),
  ];
}

function blockedSkillNote({ name, blockedFor }: SkillLink): Note[] {
  if (blockedFor === undefined) return [];
  return [
    warning(
      'prompt_blocked',
      `The skill "${name}" holds ${blockedFor}, so Hermes's injection screen ends every run. Reword it.`,
    ),
  ];
}

/** In the usual order. `read_only_guidance` stands only alone. */
function ordered(classes: readonly RiskClass[]): RiskClass[] {
  const found = RISK_CLASSES.filter((name) => classes.includes(name));
  return found.length > 1 ? found.filter((name) => name !== 'read_only_guidance') : found;
}
