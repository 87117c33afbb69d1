import { defineCommand, type Plugin } from '@ouroboros-hermes/core/command/declaration';
import { installCommands } from '@ouroboros-hermes/core/install/commands';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import packageJson from '../package.json' with { type: 'json' };
import { FILTERS } from './map/filters.ts';
import { REVIEW_OPTIONS } from './review/options.ts';

const target = {
  type: 'string',
  placeholder: 'PATH',
  description:
    'A repository, a Hermes home, a skill or plugin folder, a SKILL.md or a name. Default: your Hermes home.',
} as const;

const from = {
  type: 'path',
  placeholder: 'PATH',
  description:
    'The home or repository in which to look a name up. Default: this folder, then your Hermes home.',
} as const;

const hermesVersion = {
  type: 'string',
  placeholder: 'VERSION',
  description:
    'The Hermes release to follow. Default: the one that the home shows, else the newest known.',
} as const;

const noCache = {
  type: 'boolean',
  description: 'Analyse everything again, and neither read nor write the cache.',
} as const;

const opinions = {
  type: 'path',
  placeholder: 'FILE',
  description: "Show a model's second opinions, which `ooo-hermes opinion` wrote.",
} as const;

const inspect = defineCommand({
  name: 'inspect',
  summary: 'Show what Hermes skills, plugins and settings can do, without running them.',
  risk: 'read_only',
  scopes: ['filesystem:read'],
  capabilities: ['state', 'provenance', 'progress'],
  arguments: { target },
  options: {
    from,
    hermesVersion,
    noCache,
    opinions,
    all: {
      type: 'boolean',
      description: 'Show everything: the whole ranking and list, weak findings, and diagnostics.',
    },
    show: {
      type: 'string',
      multiple: true,
      placeholder: 'FILTER',
      description: `List only what fits all of these, with commas between: ${FILTERS.join(', ')}. JSON stays whole.`,
    },
    ...REVIEW_OPTIONS,
  },
  examples: [
    '~/.hermes',
    '--show destructive,does',
    'research/arxiv',
    './hermes-agent --json',
    'skills --against skills.lock --fail-on new',
  ],
  run: async (input, context) => (await import('./commands/inspect.ts')).inspect(input, context),
});

const convert = defineCommand({
  name: 'convert',
  summary: 'Turn one skill or plugin into a handoff: reports, a permission review and a Seed.',
  risk: 'write',
  scopes: ['filesystem:read', 'filesystem:write'],
  capabilities: ['state', 'provenance', 'handoff'],
  arguments: {
    target: {
      type: 'string',
      placeholder: 'SKILL',
      required: true,
      description: 'A skill or plugin folder, a SKILL.md, a plugin.yaml or a name.',
    },
  },
  options: {
    out: {
      type: 'path',
      placeholder: 'DIR',
      description: "The handoff folder. Default: one in the host's output folder.",
    },
    goal: {
      type: 'string',
      placeholder: 'TEXT',
      private: true,
      description: 'The task to do with the skill.',
    },
    from,
    hermesVersion,
  },
  examples: ['research/arxiv --out arxiv --goal "Find recent papers on soil health"'],
  run: async (input, context) => (await import('./commands/convert.ts')).convert(input, context),
});

const catalog = defineCommand({
  name: 'catalog',
  summary: 'Write a report on every skill, plugin and setting at a path.',
  risk: 'write',
  scopes: ['filesystem:read', 'filesystem:write'],
  capabilities: ['state', 'provenance', 'handoff', 'progress'],
  arguments: { target },
  options: {
    out: {
      type: 'path',
      placeholder: 'REPORT',
      description:
        "A .md, .html, .sarif, .json or .lock file. Default: catalog.md in the host's output folder.",
    },
    from,
    hermesVersion,
    noCache,
    opinions,
    ...REVIEW_OPTIONS,
  },
  examples: [
    './hermes-agent --out catalog.html',
    'skills --out skills.lock',
    'skills --out skills.sarif --fail-on destructive',
  ],
  run: async (input, context) => (await import('./commands/catalog.ts')).catalog(input, context),
});

const housekeeping = installCommands({
  packageFolder: new URL('..', import.meta.url),
  grants: [
    { reason: 'To inspect skills:', scopes: ['filesystem:read'] },
    { reason: 'To convert and catalog them too:', scopes: ['filesystem:read', 'filesystem:write'] },
  ],
});

export const plugin: Plugin = {
  name: 'hermes-skill-assimilator',
  namespace: 'hermes-skill',
  binary: 'hermes-skill',
  version: packageJson.version,
  description: packageJson.description,
  sourcePath: 'plugins/skill-assimilator',
  entrypoint: 'node start.js',
  capabilities: [
    { name: 'state', access: 'write', reason: 'Keep an audit ledger of every run, and a cache.' },
    {
      name: 'provenance',
      access: 'write',
      reason: 'Record the path, commit and hashes of what was read.',
    },
    { name: 'handoff', access: 'attach', reason: 'Write handoffs, Seeds and catalogues.' },
    { name: 'progress', access: 'write', reason: 'Show how far a long scan has come.' },
  ],
  permissions: [
    {
      scope: 'filesystem:read',
      risk: 'read_only',
      required: true,
      reason: 'Read skills, plugins and settings.',
    },
    {
      scope: 'filesystem:write',
      risk: 'write',
      required: false,
      reason: 'Write the output of convert and catalog.',
    },
  ],
  commands: [inspect, convert, catalog, ...housekeeping],
  mask: maskSecrets,
};
