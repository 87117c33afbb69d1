import { type Command, defineCommand } from '@ouroboros-hermes/core/command/declaration';
import {
  CHAT_OPTIONS,
  GATEWAY_COMMAND_OPTIONS,
  HERMES_OPTIONS,
  OPINION_OPTIONS,
  PRESET_OPTIONS,
  PROMPT_ARGUMENT,
  RUNTIME_OPTIONS,
  SCHEDULE_OPTIONS,
  SESSION_ARGUMENT,
  TURN_OPTIONS,
  WAITING_OPTIONS,
} from '../options/options.ts';

// Each command loads its code when it runs, so that listing sessions pays for nothing else.

const LAUNCHING = ['runtime', 'ledger', 'state', 'provenance', 'handoff', 'progress'] as const;
const ID = { ...SESSION_ARGUMENT, required: true } as const;
const ID_OR_HERE = {
  ...SESSION_ARGUMENT,
  description: `${SESSION_ARGUMENT.description} Default: here.`,
} as const;
const SESSION_OR_EXPORT = {
  type: 'string',
  description: 'A session id, a unique prefix of one, "last", "here", or an exported folder.',
} as const;

const run = defineCommand({
  name: 'run',
  summary: 'Run one bounded Hermes task, with every tool call checked against your grant.',
  risk: 'write',
  // The launch works out its own grant, and records each scope as the agent uses it.
  scopes: [],
  capabilities: LAUNCHING,
  examples: [
    '"review this repository and produce a migration plan"',
    '--prompt-file task.md --deny shell:execute --detach',
    '--from handoff "check the greenhouse"',
  ],
  arguments: { prompt: PROMPT_ARGUMENT },
  options: {
    ...TURN_OPTIONS,
    dryRun: {
      type: 'boolean',
      description: 'Show the grant and who set each limit, and start nothing.',
    },
  },
  async run(input, context) {
    if (input.dryRun) return (await import('./dry-run.ts')).dryRun(input, context);
    const result = await (await import('./run.ts')).run(input, context);
    return (await import('./confirm-and-resume.ts')).confirmAndResume(result, input, context);
  },
});

const resume = defineCommand({
  name: 'resume',
  summary: "Continue a session's Hermes conversation, under a new grant.",
  risk: 'write',
  scopes: [],
  capabilities: LAUNCHING,
  examples: [
    'last',
    'last "now open the pull request" --confirm github:write',
    './exported-session',
  ],
  arguments: {
    id: { ...SESSION_OR_EXPORT, required: true },
    prompt: PROMPT_ARGUMENT,
  },
  options: TURN_OPTIONS,
  async run(input, context) {
    const result = await (await import('./resume.ts')).resume(input, context);
    return (await import('./confirm-and-resume.ts')).confirmAndResume(result, input, context);
  },
});

const chat = defineCommand({
  name: 'chat',
  summary: "Chat in Hermes's own interface, under your grant. With an id, attach or carry on.",
  risk: 'write',
  scopes: [],
  capabilities: LAUNCHING,
  examples: ['', 'last', '--deny shell:execute --skills code-review'],
  arguments: { id: SESSION_OR_EXPORT },
  options: CHAT_OPTIONS,
  run: async (input, context) => (await import('./chat.ts')).chat(input, context),
});

const answer = defineCommand({
  name: 'answer',
  summary: 'Allow or deny the call that a chat is holding for your approval.',
  risk: 'write',
  scopes: ['filesystem:read'],
  capabilities: ['runtime', 'state'],
  examples: ['last once', 'here no'],
  arguments: {
    id: ID,
    answer: {
      type: 'string',
      required: true,
      choices: ['once', 'session', 'no'],
      description: 'With session, its scopes hold for the rest of the chat.',
    },
  },
  options: {
    question: {
      type: 'integer',
      placeholder: 'N',
      description: 'Answer only this question, as status numbers it.',
    },
  },
  run: async (input, context) => (await import('./answer.ts')).answer(input, context),
});

const gateway = defineCommand({
  name: 'gateway',
  summary: "Start Hermes's messaging gateway as a gated service, and return once it is up.",
  risk: 'write',
  scopes: [],
  capabilities: LAUNCHING,
  examples: [
    '--cwd ~/assistant --confirm hermes:gateway,telegram:write',
    'enable --cwd ~/assistant --confirm hermes:gateway,telegram:write',
    'disable',
  ],
  arguments: {
    id: {
      ...SESSION_ARGUMENT,
      description:
        'A session to start again, with its settings; or "enable" or "disable", for a user service that starts at boot.',
    },
  },
  options: GATEWAY_COMMAND_OPTIONS,
  async run({ id, ...input }, context) {
    if (id === 'enable' || id === 'disable')
      return (await import('./gateway-service.ts')).gatewayService(id, input, context);
    return (await import('./gateway.ts')).gateway({ id, ...input }, context);
  },
});

const status = defineCommand({
  name: 'status',
  summary: 'Show what needs you and list sessions, or show one.',
  risk: 'read_only',
  scopes: ['filesystem:read'],
  capabilities: ['state', 'progress'],
  bestEffortAudit: true,
  examples: ['', '--here', '--job nightly-report', 'last --follow', 'last --audit'],
  arguments: { id: SESSION_ARGUMENT },
  options: {
    all: { type: 'boolean', description: 'List every session, not only the newest.' },
    here: { type: 'boolean', description: 'List only what works in this folder.' },
    job: {
      type: 'string',
      placeholder: 'JOB',
      description: "List only this job, by its name, its id or its schedule's id.",
    },
    follow: {
      type: 'boolean',
      short: 'f',
      description: 'Show its calls as they happen, until it ends.',
    },
    wait: { type: 'boolean', description: 'Wait for it to end, and exit as the run would have.' },
    audit: {
      type: 'boolean',
      description: "Show what it touched, and check its log's hash chain.",
    },
    ...WAITING_OPTIONS,
  },
  async run({ id, ...input }, context) {
    if (id === undefined) return (await import('./list.ts')).list(input, context);
    return (await import('./status.ts')).status({ id, ...input }, context);
  },
});

const stop = defineCommand({
  name: 'stop',
  summary: 'Cancel a session, and end all of its processes.',
  risk: 'write',
  scopes: ['filesystem:read'],
  capabilities: ['runtime', 'state', 'handoff'],
  bestEffortAudit: true,
  arguments: { id: ID },
  options: {},
  run: async (input, context) => (await import('./stop.ts')).stop(input, context),
});

const diff = defineCommand({
  name: 'diff',
  summary: 'Show what a session changed in its workspace, as a unified diff.',
  risk: 'read_only',
  scopes: ['filesystem:read'],
  capabilities: ['state'],
  bestEffortAudit: true,
  examples: ['', 'last > changes.patch'],
  arguments: { id: ID_OR_HERE },
  options: {},
  run: async (input, context) => (await import('./diff.ts')).diff(input, context),
});

const undo = defineCommand({
  name: 'undo',
  summary: 'Take back what a session changed in its workspace. Your later edits stay.',
  risk: 'write',
  scopes: ['filesystem:write'],
  capabilities: ['state'],
  examples: ['', '--redo'],
  arguments: { id: ID_OR_HERE },
  options: {
    redo: { type: 'boolean', description: "Undo the undo: bring the session's changes back." },
  },
  run: async (input, context) => (await import('./undo.ts')).undo(input, context),
});

const exportSession = defineCommand({
  name: 'export',
  summary: "Write a session's handoff: answer, transcript, changes, audit and a follow-up Seed.",
  risk: 'write',
  scopes: ['filesystem:read'],
  capabilities: ['state', 'provenance', 'handoff'],
  examples: ['last --out handoff'],
  arguments: { id: ID },
  options: {
    out: {
      type: 'path',
      placeholder: 'DIR',
      description: "Where to write it. Default: under the host's output folder.",
    },
  },
  run: async (input, context) => (await import('./export.ts')).exportSession(input, context),
});

const runtime = defineCommand({
  name: 'runtime',
  summary: 'Put ooo run and ooo auto behind the gate, take them out again, or check that.',
  risk: 'write',
  scopes: [],
  capabilities: ['runtime', 'state'],
  examples: ['on', 'on --deny shell:execute --sandbox strict', 'status', 'off'],
  arguments: {
    action: {
      type: 'string',
      choices: ['on', 'off', 'status'],
      description: 'Default: status. The options go with on.',
    },
  },
  options: RUNTIME_OPTIONS,
  run: async (input, context) => (await import('./runtime.ts')).runtime(input, context),
});

const schedule = defineCommand({
  name: 'schedule',
  summary: 'Run reviewed cron jobs on their schedules, each under its own grant.',
  risk: 'write',
  scopes: [],
  capabilities: LAUNCHING,
  examples: [
    'add --from hermes-jobs --job nightly --confirm hermes:cron --pause-original',
    'enable',
    'list',
    'remove nightly',
  ],
  arguments: {
    action: {
      type: 'string',
      choices: ['add', 'list', 'remove', 'tick', 'enable', 'disable'],
      description: 'Default: list. The options go with add. enable has the system call tick.',
    },
    id: { type: 'string', description: "With remove: a schedule's id, or its job's id or name." },
  },
  options: SCHEDULE_OPTIONS,
  run: async (input, context) => (await import('./schedule/index.ts')).schedule(input, context),
});

const opinion = defineCommand({
  name: 'opinion',
  summary: "Ask Hermes's model, with no tools, what each skill at a path would do.",
  risk: 'write',
  scopes: ['filesystem:read'],
  capabilities: LAUNCHING,
  examples: ['~/.hermes --out opinions.json --dry-run', 'skills --out opinions.json --max-cost 2'],
  arguments: {
    path: {
      type: 'path',
      required: true,
      description: 'A Hermes home, a folder of skills, a skill folder or a SKILL.md.',
    },
  },
  options: OPINION_OPTIONS,
  run: async (input, context) => (await import('./opinion.ts')).opinion(input, context),
});

function sibling(name: 'skills' | 'cron', summary: string, examples: string[]): Command {
  return defineCommand({
    name,
    summary,
    risk: 'write',
    scopes: [],
    capabilities: ['runtime'],
    passthrough: true,
    examples,
    arguments: {
      words: { type: 'string', multiple: true, description: 'The command and its arguments.' },
    },
    options: {},
    run: async ({ words }, context) =>
      (await import('./sibling.ts')).callSibling(name, words, context),
  });
}

const doctor = defineCommand({
  name: 'doctor',
  summary: 'Check that the gate holds your Hermes. No model is called.',
  risk: 'read_only',
  scopes: [],
  capabilities: ['runtime'],
  binaryOnly: true,
  arguments: {},
  options: HERMES_OPTIONS,
  run: async (input, context) => (await import('./doctor.ts')).doctor(input, context),
});

const preset = defineCommand({
  name: 'preset',
  summary: "Save, show or remove a profile's named ways to narrow a grant.",
  risk: 'write',
  scopes: [],
  capabilities: ['state'],
  binaryOnly: true,
  examples: [
    '',
    'coding --only filesystem:write,shell:execute --sandbox required',
    'coding --remove',
  ],
  arguments: { name: { type: 'string', description: 'The preset. Without it, all are listed.' } },
  options: PRESET_OPTIONS,
  run: async (input, context) => (await import('./preset.ts')).preset(input, context),
});

const prune = defineCommand({
  name: 'prune',
  summary: "Delete old sessions' logs, handoffs and snapshots. Hermes keeps its own conversations.",
  risk: 'destructive',
  scopes: [],
  capabilities: ['state'],
  binaryOnly: true,
  bestEffortAudit: true,
  examples: ['--older-than 7 --dry-run'],
  arguments: {},
  options: {
    olderThan: {
      type: 'number',
      placeholder: 'DAYS',
      description: 'How long ago they must have ended. Default: 30.',
    },
    dryRun: { type: 'boolean', description: 'Only list them.' },
  },
  run: async (input, context) => (await import('./prune.ts')).prune(input, context),
});

export const COMMANDS: readonly Command[] = [
  run,
  resume,
  chat,
  answer,
  gateway,
  status,
  stop,
  diff,
  undo,
  exportSession,
  runtime,
  schedule,
  opinion,
  sibling('skills', 'Inspect, import or catalog Hermes skills, through hermes-skill-assimilator.', [
    'inspect ~/.hermes',
    'import PATH --out DIR',
    'catalog PATH --out FILE',
  ]),
  sibling('cron', 'Inspect, import or plan Hermes cron jobs, through hermes-automation-adapter.', [
    'inspect ~/.hermes',
    'import ~/.hermes --out DIR',
    'plan JOB --out FILE',
  ]),
  doctor,
  preset,
  prune,
];
