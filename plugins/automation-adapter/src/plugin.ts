import {
  defineCommand,
  type Parameters,
  type Plugin,
} from '@ouroboros-hermes/core/command/declaration';
import { installCommands } from '@ouroboros-hermes/core/install/commands';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import manifest from '../package.json' with { type: 'json' };
import { REVIEW_OPTIONS } from './map/review/options.ts';

const SOURCE = {
  type: 'path',
  placeholder: 'PATH',
  description: 'A jobs.json, or a Hermes home with all its profiles. Yours by default.',
} as const;

const SELECTION = {
  profile: { type: 'string', placeholder: 'NAME', description: 'Look at this profile only.' },
  hermesVersion: {
    type: 'string',
    placeholder: 'VERSION',
    description:
      'The Hermes release to follow. Default: the one that the home shows, else the newest known.',
  },
  showRecipients: { type: 'boolean', description: 'Leave chat ids and addresses unmasked.' },
} as const satisfies Parameters;

const inspect = defineCommand({
  // Command names are global across a user's plugins, and the skill assimilator has `inspect`.
  name: 'inspect-jobs',
  aliases: ['inspect'],
  summary: 'Show when each automation runs, whether it will, who gets the result, and its risk.',
  risk: 'read_only',
  scopes: ['filesystem:read'],
  capabilities: ['state', 'provenance'],
  examples: ['', '~/.hermes/cron/jobs.json --json'],
  arguments: { path: SOURCE },
  options: { ...SELECTION, ...REVIEW_OPTIONS },
  run: async (input, context) => (await import('./commands/inspect.ts')).inspect(input, context),
});

const importAll = defineCommand({
  name: 'import',
  summary: 'Write a report, a risk map, a Seed draft for each automation, and a handoff.',
  risk: 'write',
  scopes: ['filesystem:read', 'filesystem:write'],
  capabilities: ['state', 'provenance', 'handoff', 'progress'],
  examples: ['~/.hermes --out cron-review'],
  arguments: { path: SOURCE },
  options: {
    out: { type: 'path', placeholder: 'DIR', description: 'The folder to write.' },
    ...SELECTION,
  },
  run: async (input, context) => (await import('./commands/import.ts')).importAll(input, context),
});

const plan = defineCommand({
  name: 'plan',
  summary: 'Write the Seed draft of one automation.',
  risk: 'write',
  scopes: ['filesystem:read', 'filesystem:write'],
  capabilities: ['state', 'provenance', 'handoff'],
  examples: ['3fa8 --out digest.md', '"Morning digest" --out digest.seed.yaml'],
  arguments: {
    job: {
      type: 'string',
      required: true,
      // A name can hold an address.
      private: true,
      description: 'Its id or name, or a unique start of either.',
    },
  },
  options: {
    from: SOURCE,
    out: {
      type: 'path',
      placeholder: 'FILE',
      description: 'The draft to write, with its Seed beside it. A .yaml file gets the Seed alone.',
    },
    ...SELECTION,
  },
  run: async (input, context) => (await import('./commands/plan.ts')).plan(input, context),
});

const housekeeping = installCommands({
  packageFolder: new URL('..', import.meta.url),
  grants: [
    { reason: 'To inspect jobs:', scopes: ['filesystem:read'] },
    { reason: 'To import and plan them too:', scopes: ['filesystem:read', 'filesystem:write'] },
  ],
});

export const plugin: Plugin = {
  name: 'hermes-automation-adapter',
  version: manifest.version,
  description: manifest.description,
  namespace: 'hermes-cron',
  binary: 'hermes-cron',
  sourcePath: 'plugins/automation-adapter',
  entrypoint: 'node start.js',
  mask: maskSecrets,
  capabilities: [
    { name: 'state', access: 'write', reason: 'Keep the audit ledger.' },
    { name: 'provenance', access: 'write', reason: 'Record which files each draft came from.' },
    { name: 'handoff', access: 'attach', reason: 'Hand Seed drafts on for review.' },
    { name: 'progress', access: 'write', reason: 'Show how far an import has come.' },
  ],
  permissions: [
    {
      scope: 'filesystem:read',
      risk: 'read_only',
      required: true,
      reason: 'Read job stores, and the scripts and skills that jobs name.',
    },
    {
      scope: 'filesystem:write',
      risk: 'write',
      required: false,
      reason: 'Write reports, drafts and handoffs.',
    },
  ],
  commands: [inspect, importAll, plan, ...housekeeping],
};
