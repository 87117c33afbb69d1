import type { Input, Parameters } from '@ouroboros-hermes/core';
import {
  APPROVAL_SECONDS,
  CHAT_IDLE_SECONDS,
  DEFAULT_LIMITS as LIMITS,
} from '@ouroboros-hermes/supervisor/terms/settings';

const list = (placeholder: string, description: string) =>
  ({ type: 'string', multiple: true, placeholder, description }) as const;

const GROUP = {
  reviewed: 'With --from',
  hermes: 'Hermes',
  grant: 'More of the grant',
  limit: 'Limits and waiting',
};

/** Which Hermes to start, and in which home. */
export const HERMES_OPTIONS = {
  hermes: {
    type: 'string',
    placeholder: 'PATH',
    description: 'The Hermes executable. Default: hermes on PATH.',
    group: GROUP.hermes,
  },
  home: {
    type: 'path',
    placeholder: 'DIR',
    description: "The Hermes home. Default: Hermes's own choice.",
    group: GROUP.hermes,
  },
  profile: {
    type: 'string',
    short: 'p',
    placeholder: 'NAME',
    description: 'The Hermes profile.',
    group: GROUP.hermes,
  },
} as const satisfies Parameters;

/** What any launch of Hermes takes. */
export const LAUNCH_OPTIONS = {
  cwd: {
    type: 'path',
    placeholder: 'DIR',
    description: 'The workspace. Default: the current folder.',
  },
  addDir: {
    type: 'path',
    multiple: true,
    placeholder: 'DIR',
    description: 'A further folder of the workspace.',
  },
  ...HERMES_OPTIONS,
  model: { type: 'string', short: 'm', description: 'The model.' },
  provider: { type: 'string', description: "The model's provider.", group: GROUP.hermes },
  skills: { ...list('NAMES', 'Skills to load first.'), short: 's', group: GROUP.hermes },
  bundle: { ...list('NAME', 'A skill bundle to invoke with the prompt.'), group: GROUP.hermes },
  toolsets: { ...list('NAMES', 'Offer only these toolsets.'), short: 't', group: GROUP.hermes },
  preset: {
    type: 'string',
    placeholder: 'NAME|FILE',
    description: 'Narrow the grant by a saved preset, or by a policy file.',
    group: GROUP.grant,
  },
  only: list('SCOPES', 'Grant only these of the trusted scopes, besides launching and reading.'),
  deny: list('SCOPES', 'Leave these scopes out.'),
  onlyTool: {
    ...list('PATTERN', 'Allow only the MCP and plugin tools that match; * is any text.'),
    group: GROUP.grant,
  },
  confirm: list('SCOPES', 'Confirm scopes that change things beyond the workspace.'),
  allow: {
    ...list(
      'SCOPES',
      'Grant just these. Where Ouroboros has no record of the runner, this stands in for trust.',
    ),
    group: GROUP.grant,
  },
  secret: {
    ...list(
      'NAME[@HOST]',
      "Pass this secret variable to the agent's commands. With @HOST they hold only a stand-in.",
    ),
    group: GROUP.grant,
  },
  env: {
    ...list('NAME', "Pass this ordinary variable to the agent's commands."),
    group: GROUP.grant,
  },
  sandbox: {
    type: 'string',
    choices: ['auto', 'required', 'strict', 'off'],
    description:
      "Whether to confine the agent's commands; strict also hides your home folder. Default: auto.",
  },
  host: {
    ...list('NAMES', 'Let commands and web tools reach only these hosts, and their subdomains.'),
    group: GROUP.grant,
  },
  port: {
    ...list('PORTS', 'Let commands in the sandbox reach these ports of localhost.'),
    group: GROUP.grant,
  },
  publish: {
    ...list('PORTS', "Let you and the agent's browser reach these ports of the sandbox."),
    group: GROUP.grant,
  },
  timeout: {
    type: 'number',
    placeholder: 'SECONDS',
    description: `Time limit. Default for a run: ${LIMITS.seconds}.`,
    group: GROUP.limit,
  },
  maxTurns: {
    type: 'integer',
    placeholder: 'N',
    description: `Limit on model calls. Default for a run: ${LIMITS.turns}.`,
    group: GROUP.limit,
  },
  maxTokens: {
    type: 'integer',
    placeholder: 'N',
    description: `Limit on tokens. Default for a run: ${LIMITS.tokens}.`,
    group: GROUP.limit,
  },
  maxCost: {
    type: 'number',
    placeholder: 'USD',
    description: `Limit on cost, where it is known. Default for a run: ${LIMITS.cost_usd}.`,
    group: GROUP.limit,
  },
} as const satisfies Parameters;

/** How long a command stays with a session, and what it makes of the result. */
export const WAITING_OPTIONS = {
  detachAfter: {
    type: 'number',
    placeholder: 'SECONDS',
    description: 'Stop waiting after this long, and leave it running.',
    group: GROUP.limit,
  },
  failOn: {
    type: 'string',
    choices: ['denied'],
    description: 'Exit 4 if it completed, but a call was denied.',
    group: GROUP.limit,
  },
} as const satisfies Parameters;

export const TURN_OPTIONS = {
  promptFile: { type: 'path', placeholder: 'FILE', description: 'Read the prompt from a file.' },
  from: {
    type: 'path',
    placeholder: 'HANDOFF',
    description: 'Run a converted skill or an imported job, as it was reviewed.',
  },
  job: {
    type: 'string',
    placeholder: 'ID',
    description: 'Which job of that import, by id or name.',
    group: GROUP.reviewed,
  },
  amend: {
    ...list('SCOPES', 'Add trusted scopes to the reviewed ones, on record.'),
    group: GROUP.reviewed,
  },
  deliver: {
    type: 'boolean',
    description: "Send the job's result. Without this it is a rehearsal.",
    group: GROUP.reviewed,
  },
  ...LAUNCH_OPTIONS,
  detach: { type: 'boolean', description: 'Print the session id at once, and leave it running.' },
  ...WAITING_OPTIONS,
} as const satisfies Parameters;

export const CHAT_OPTIONS = {
  ...TURN_OPTIONS,
  idleTimeout: {
    type: 'number',
    placeholder: 'SECONDS',
    description: `End the chat once it is detached and idle for this long. Default: ${CHAT_IDLE_SECONDS}.`,
    group: GROUP.limit,
  },
  approvalTimeout: {
    type: 'number',
    placeholder: 'SECONDS',
    description: `Deny a call that has waited this long for your approval. Default: ${APPROVAL_SECONDS}.`,
    group: GROUP.limit,
  },
} as const satisfies Parameters;

const {
  model: _model,
  provider: _provider,
  skills: _skills,
  bundle: _bundle,
  toolsets: _toolsets,
  ...NOT_ABOUT_A_TASK
} = LAUNCH_OPTIONS;

/** A gateway takes its model, skills and toolsets from Hermes's configuration. */
export const GATEWAY_OPTIONS = {
  ...NOT_ABOUT_A_TASK,
  detach: TURN_OPTIONS.detach,
  ...WAITING_OPTIONS,
} as const satisfies Parameters;

export const GATEWAY_COMMAND_OPTIONS = {
  ...GATEWAY_OPTIONS,
  wait: {
    type: 'boolean',
    description: 'Stay until it ends, as a service manager needs.',
    group: GROUP.limit,
  },
} as const satisfies Parameters;

const { detach: _detach, detachAfter: _detachAfter, failOn: _failOn, ...UNATTENDED } = TURN_OPTIONS;

export const SCHEDULE_OPTIONS = {
  ...UNATTENDED,
  from: { ...TURN_OPTIONS.from, description: 'The import that holds the reviewed jobs.' },
  job: {
    ...TURN_OPTIONS.job,
    description: 'One job, by id or name. Default: all that are active.',
    group: undefined,
  },
  deliver: {
    type: 'boolean',
    description: "Send each run's result or failure to the job's recipients.",
  },
  until: {
    type: 'string',
    placeholder: 'DATE',
    description: 'The last day or time that it may fire.',
  },
  pauseOriginal: {
    type: 'boolean',
    description: 'Pause the job in Hermes, so that it does not run twice.',
  },
  dryRun: { type: 'boolean', description: 'Show what would be scheduled, and store nothing.' },
} as const satisfies Parameters;

const {
  cwd: _cwd,
  addDir: _addDir,
  confirm: _confirm,
  publish: _publish,
  ...STANDING
} = NOT_ABOUT_A_TASK;

/** Each call of Ouroboros's brings its workspace, and nobody is there to confirm. */
export const RUNTIME_OPTIONS = {
  ...STANDING,
  keepVerifyCommands: {
    type: 'boolean',
    description: "Let Ouroboros go on running each Seed's verify_command, outside the gate.",
  },
} as const satisfies Parameters;

/** The limits are for all skills together. */
export const OPINION_OPTIONS = {
  out: {
    type: 'path',
    placeholder: 'FILE',
    required: true,
    description: 'Where to keep the opinions. A skill that has one there is not sent again.',
  },
  dryRun: { type: 'boolean', description: 'Show how much would be sent, and send nothing.' },
  model: LAUNCH_OPTIONS.model,
  ...HERMES_OPTIONS,
  provider: LAUNCH_OPTIONS.provider,
  allow: LAUNCH_OPTIONS.allow,
  timeout: LAUNCH_OPTIONS.timeout,
  maxTokens: LAUNCH_OPTIONS.maxTokens,
  maxCost: LAUNCH_OPTIONS.maxCost,
} as const satisfies Parameters;

export const PRESET_OPTIONS = {
  profile: HERMES_OPTIONS.profile,
  only: LAUNCH_OPTIONS.only,
  deny: LAUNCH_OPTIONS.deny,
  onlyTool: LAUNCH_OPTIONS.onlyTool,
  host: LAUNCH_OPTIONS.host,
  sandbox: {
    type: 'string',
    choices: ['required', 'strict'],
    description: 'Refuse to run less confined.',
  },
  remove: { type: 'boolean', description: 'Delete the preset.' },
} as const satisfies Parameters;

export const PROMPT_ARGUMENT = {
  type: 'string',
  private: true,
  description: 'What to ask of Hermes, or - to read that from standard input.',
} as const;

export const SESSION_ARGUMENT = {
  type: 'string',
  description:
    'A session id, a unique prefix of one, "last", or "here" for the last in this folder.',
} as const;

export type LaunchInput = Input<typeof LAUNCH_OPTIONS>;
export type WaitingInput = Input<typeof WAITING_OPTIONS>;
export type TurnInput = Input<typeof TURN_OPTIONS> & { prompt: string | undefined };
