import {
  type Account,
  type Artifact,
  type Author,
  type HandoffDraft,
  renderJson,
  renderMarkdown,
  renderSeed,
} from '@ouroboros-hermes/core';
import type { SkillFile, SkillOutline } from '@ouroboros-hermes/hermes-parse';
import type { CapabilityMap, SkillEntry } from '../map/schema.ts';
import { permissionReview } from '../reports/permission-review.ts';
import { seedHandoff } from '../reports/seed-handoff.ts';
import { skillReport } from '../reports/skill-report.ts';
import { briefOf } from './brief.ts';
import { trustDecisions } from './decisions.ts';
import { draftManifest } from './draft-manifest.ts';
import { FILES } from './files.ts';
import { nextCommands } from './next-commands.ts';
import { goalTextOf, seedOf } from './seed.ts';

export interface Conversion {
  skill: SkillEntry;
  map: CapabilityMap;
  /** The skill's own folder. */
  folder: string;
  files: readonly SkillFile[];
  outline: SkillOutline;
  goal: string | undefined;
  account: Pick<Account, 'files_read' | 'permissions_used'>;
  now: Date;
}

/** Everything that `convert` writes. It does not depend on where, so a handoff can be moved. */
export function planHandoff(
  conversion: Conversion,
  author: Author,
): { draft: HandoffDraft; artifacts: Artifact[] } {
  const { skill, map, now } = conversion;
  const brief = briefOf(skill, conversion.outline, conversion);
  const draft = draftOf(conversion, goalTextOf(brief));
  const artifacts: Artifact[] = [
    {
      path: FILES.guide,
      description: 'Start here: from review to a run.',
      content: renderMarkdown(seedHandoff(skill, draft), author),
    },
    {
      path: FILES.report,
      description: 'What the skill can do, with evidence.',
      content: renderMarkdown(skillReport(skill, map), author),
    },
    {
      path: FILES.review,
      description: 'The trust decisions to settle.',
      content: renderMarkdown(permissionReview(skill, draft.unresolved_decisions), author),
    },
    { path: FILES.map, description: 'The report as data.', content: renderJson(map, author.mask) },
    {
      path: FILES.seed,
      description: 'The Seed.',
      content: renderSeed(seedOf(skill, brief, now), author),
      private: true,
    },
    { path: FILES.goal, description: 'Goal text for ooo auto.', content: `${draft.goal}\n` },
    {
      path: FILES.manifest,
      description: 'A draft manifest for a plugin of its own.',
      content: renderJson(draftManifest(skill), author.mask),
    },
    ...conversion.files.map(({ path, bytes }) => ({
      path: `${FILES.source}/${path}`,
      description: "The skill's own file, byte for byte.",
      content: bytes,
      private: true,
      untrusted: true,
    })),
  ];
  return { draft, artifacts };
}

function draftOf({ skill, map, folder, account, now }: Conversion, goal: string): HandoffDraft {
  return {
    kind: 'skill',
    created_at: now.toISOString(),
    status: 'completed',
    subject: {
      id: skill.id,
      name: skill.name,
      folder,
      copy: FILES.source,
      risk_classes: skill.risk_classes,
      hosts: skill.hosts.map(({ name }) => name),
    },
    source: {
      ...map.source,
      content_sha256: skill.content_sha256,
      files: skill.files.map(({ path, sha256, executable }) => ({ path, sha256, executable })),
      left_out: skill.left_out,
    },
    files_read: account.files_read,
    permissions_used: account.permissions_used,
    systems_contacted: [],
    systems_changed: [],
    scopes: skill.permissions,
    credentials: skill.secrets,
    unresolved_decisions: trustDecisions(skill),
    goal,
    next_commands: nextCommands('.'),
  };
}
