import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '@ouroboros-hermes/testkit';
import { dispatch } from '../src/command/dispatch.ts';
import { CommandError, defineCommand, type HandoffDraft, type Plugin, view } from '../src/index.ts';
import { detectHost } from '../src/host/host.ts';
import { saveReport } from '../src/command/save.ts';

export const author = {
  name: 'garden-tools',
  version: '1.2.3',
  mask: (text: string) => text.replace(/sk_\w+/g, '[masked]'),
};

const water = defineCommand({
  name: 'water',
  aliases: ['sprinkle'],
  summary: 'Water a bed.',
  risk: 'read_only',
  scopes: ['filesystem:read'],
  capabilities: ['state'],
  arguments: { bed: { type: 'path', required: true, description: 'The bed.' } },
  options: {
    litres: { type: 'integer', description: 'How much.' },
    nozzle: { type: 'string', choices: ['mist', 'jet'], description: 'Which nozzle.' },
    tag: { type: 'string', multiple: true, description: 'A label.' },
    diaryNote: { type: 'string', private: true, description: 'A note.' },
  },
  async run(input, { audit, signal }) {
    audit.answer({ files_read: [input.bed] });
    signal.throwIfAborted();
    if (input.litres === 0) throw new CommandError('dry', 'No water.');
    if (input.litres === 13) throw new TypeError('unlucky');
    return { document: { input }, view: () => [view.line('Watered ', input.tag)] };
  },
});

const label = defineCommand({
  name: 'label',
  summary: 'Write a label.',
  risk: 'write',
  scopes: ['filesystem:read', 'filesystem:write'],
  capabilities: ['handoff'],
  arguments: {},
  options: { out: { type: 'path', required: true, placeholder: 'FILE', description: 'Where.' } },
  async run({ out }, context) {
    saveReport(
      context,
      { path: out, content: `# generator: garden-tools\n${context.now.toISOString()}` },
      [],
    );
    return { document: {}, view: () => [] };
  },
});

const shed = defineCommand({
  name: 'shed',
  summary: 'Pass words on.',
  risk: 'read_only',
  scopes: [],
  capabilities: [],
  binaryOnly: true,
  passthrough: true,
  bestEffortAudit: true,
  arguments: { words: { type: 'string', multiple: true, description: 'Anything.' } },
  options: {},
  run: async ({ words }) => ({ relay: { stdout: words.join('|'), stderr: '' } }),
});

export const plugin: Plugin = {
  ...author,
  namespace: 'garden',
  binary: 'garden',
  description: 'Looks after a garden.',
  sourcePath: 'plugins/garden',
  capabilities: [{ name: 'state', access: 'write' }],
  permissions: [
    { scope: 'filesystem:read', risk: 'read_only', required: true },
    { scope: 'filesystem:write', risk: 'write', required: false },
  ],
  commands: [water, label, shed],
};

/** A user with an empty home, who calls the sample plugin in this process. */
export function gardener(env: (home: string) => Record<string, string> = () => ({})) {
  const home = scratch();
  const host = detectHost(plugin.name, { HOME: home, ...env(home) }, home);
  const controller = new AbortController();
  const launch = {
    plugin,
    host,
    program: 'garden',
    terminal: undefined,
    signal: controller.signal,
  };
  return {
    home,
    host,
    controller,
    call: async (...argv: string[]) => {
      const screen = { columns: 80, colour: false, mask: plugin.mask };
      const { stdout, ...outcome } = await dispatch(argv, launch, screen);
      const text = typeof stdout === 'object' ? [...stdout].join('') : stdout;
      return { ...outcome, ...(text !== undefined && { stdout: text }) };
    },
    events: (folder = host.stateDir) =>
      readFileSync(join(folder, 'audit.jsonl'), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

export const draft: HandoffDraft = {
  kind: 'bed',
  created_at: '2026-01-01T00:00:00.000Z',
  status: 'completed',
  subject: {},
  source: {
    path: '/beds/north',
    git_commit: null,
    runtime: { name: 'garden', version: null },
    content_sha256: null,
    files: [],
    left_out: [],
  },
  files_read: [],
  permissions_used: [],
  systems_contacted: [],
  systems_changed: [],
  scopes: [],
  credentials: [],
  unresolved_decisions: [],
  goal: 'Water with sk_live1.',
  next_commands: [],
};
