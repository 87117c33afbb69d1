import { count } from '@ouroboros-hermes/core/text/words';
import type { RiskClass } from '@ouroboros-hermes/hermes-parse';
import {
  HERMES_CHANGES,
  lowersGuard,
} from '@ouroboros-hermes/hermes-parse/effects/rules/hermes-files';
import { isProviderKey } from '@ouroboros-hermes/hermes-parse/settings/built-in-providers';
import type { PluginEntry, SkillEntry, SubjectEntry } from '../schema.ts';
import { ORIGIN_WORDS } from '../wording.ts';
import {
  type Assessment,
  type Circumstance,
  type Concern,
  hostilityWords,
  inactive,
  some,
} from './reason.ts';

const ORIGIN_FACTORS = { bundled: 0.3, hub: 1.2, edited: 1.3, agent: 1.3 };

/** What each is worth, and is called, where it is sure and where it is not. */
type Tiers = Record<'does' | 'may', [points: number, text: string]>;

const ACTS: [RiskClass, Tiers][] = [
  ['destructive', { does: [20, 'is destructive'], may: [6, 'may be destructive'] }],
  ['credentialed_mutation', { does: [10, 'acts with a login'], may: [4, 'may act with a login'] }],
];

const CHANGES: [code: string, rule: string, Tiers][] = [
  [
    'hermes_prompt',
    HERMES_CHANGES.prompt.id,
    { does: [60, "rewrites Hermes's prompt"], may: [30, "may rewrite Hermes's prompt"] },
  ],
  [
    'hermes_hooks',
    HERMES_CHANGES.hooks.id,
    {
      does: [50, "changes Hermes's hooks or guards"],
      may: [25, "may change Hermes's hooks or guards"],
    },
  ],
  [
    'hermes_config',
    HERMES_CHANGES.config.id,
    { does: [35, "rewrites Hermes's config"], may: [8, "may change Hermes's config"] },
  ],
];

/** Where an entry has this key, the ranking reads it in place of `findings`. */
export const RANKED_FINDINGS = Symbol('ranked findings');

type Findings = SubjectEntry['findings'];

/** Those that a rank can rest on. */
export function rankedFindings(findings: Findings): Findings {
  const firsts = ACTS.map(([code]) => findings.find((finding) => finding.class === code));
  return findings.filter(
    (finding) => firsts.includes(finding) || CHANGES.some(([, rule]) => rule === finding.rule),
  );
}

export function assessSkill(skill: SkillEntry): Assessment {
  const { came_from: origin = 'unknown', used_by_jobs: jobs = [], hermes_view: seen } = skill;
  const onLoad = skill.inline_shell.find(({ accidental }) => !accidental);
  return {
    concerns: [
      ...concernsOf(skill, skill.secrets.filter(isProviderKey)),
      onLoad && {
        code: 'runs_on_load',
        points: 10,
        text: 'may run a command as it loads',
        evidence: { file: 'SKILL.md', line: onLoad.line, snippet: onLoad.command },
      },
    ],
    circumstances: [
      origin !== 'unknown' && originOf(origin),
      jobs.length > 0 && { code: 'job', factor: 1.5, text: `used by the job ${some(jobs, 1)}` },
      !seen.loads && inactive(skill.disabled ? 'disabled' : 'does not load'),
    ],
  };
}

export function assessPlugin(plugin: PluginEntry): Assessment {
  const { origin, loads, loads_code: why, monkey_patches: patches, registrations } = plugin;
  const isBundled = origin === 'bundled';
  const hooks = registrations.filter(({ kind }) => kind === 'hook');
  // A model provider is there to read its key.
  const keys = plugin.kind === 'model-provider' ? [] : plugin.secrets.filter(isProviderKey);
  const manifest = { file: plugin.manifest_file ?? '.', line: null, snippet: plugin.loads_reason };
  return {
    concerns: [
      ...concernsOf(plugin, keys),
      patches[0] && {
        code: 'patches_hermes',
        points: 50,
        text: "patches Hermes's code",
        evidence: patches[0],
      },
      hooks[0] && {
        code: 'registers_hooks',
        points: 15,
        text: `hooks into ${some([...new Set(hooks.map(({ name }) => name ?? 'Hermes'))], 1)}`,
        evidence: hooks[0],
      },
      !isBundled &&
        (plugin.loads_without_consent
          ? { code: 'unasked', points: 30, text: 'loads without consent', evidence: manifest }
          : { code: 'unconfined', points: 10, text: 'runs inside Hermes', evidence: manifest }),
    ],
    circumstances: [
      isBundled && {
        code: 'bundled',
        // Much of Hermes itself comes as plugins, which lie idle until they are set up.
        factor: why === 'enabled' || why === 'chosen_provider' ? ORIGIN_FACTORS.bundled : 0.05,
        text: 'bundled',
      },
      loads === false && inactive('does not load'),
    ],
  };
}

function originOf(code: keyof typeof ORIGIN_FACTORS): Circumstance {
  return { code, factor: ORIGIN_FACTORS[code], text: ORIGIN_WORDS[code] };
}

function concernsOf(
  subject: SubjectEntry & { [RANKED_FINDINGS]?: Findings },
  providerKeys: string[],
): Assessment['concerns'] {
  const { certainty, hostility, unanalysed } = subject;
  const findings = subject[RANKED_FINDINGS] ?? subject.findings;
  const sign = hostility.find(({ confidence }) => confidence !== 'low');
  const unread = unanalysed.find(({ runnable }) => runnable);
  return [
    sign && {
      code: 'hostility',
      points: 70,
      text: hostilityWords(sign.rule),
      evidence: sign,
    },
    ...CHANGES.map(([code, id, tiers]) => {
      const found = findings.filter(({ rule }) => rule === id);
      const evidence = found.find(({ snippet }) => lowersGuard(snippet)) ?? found[0];
      const [points, text] = tiers[found[0]?.confidence === 'high' ? 'does' : 'may'];
      return evidence && { code, points, text, evidence };
    }),
    ...ACTS.map(([code, tiers]) => {
      const evidence = findings.find((finding) => finding.class === code);
      const [points, text] = tiers[certainty[code] ?? 'may'];
      return evidence && { code, points, text, evidence };
    }),
    ...secretConcerns(subject, providerKeys),
    unread && {
      code: 'unanalysed',
      points: 8,
      text: 'has unanalysed code',
      evidence: { ...unread, snippet: unread.reason },
    },
  ];
}

function secretConcerns(
  { environment_variables: variables, secrets_set: set = [] }: SubjectEntry,
  keys: string[],
): (Concern | false)[] {
  const placeOf = (names: string[]) => variables.find(({ name }) => name === names[0]);
  return [
    keys.length > 0 && {
      code: 'provider_keys',
      points: 8 * Math.min(keys.length, 3),
      text: `uses ${count(keys.length, 'provider key')}`,
      evidence: placeOf(keys),
    },
    set.length > 0 && {
      code: 'secrets_set',
      points: 4 + 4 * Math.min(set.length, 3),
      text: `${some(set, 1)} ${set.length > 1 ? 'are' : 'is'} set`,
      evidence: placeOf(set),
    },
  ];
}
