import type { Account, Artifact, Author, HandoffDraft } from '@ouroboros-hermes/core';
import type { HandoffSubject } from '@ouroboros-hermes/core/formats/handoff-subject';
import { renderSeed } from '@ouroboros-hermes/core/formats/seed';
import { renderJson } from '@ouroboros-hermes/core/text/json';
import { renderMarkdown } from '@ouroboros-hermes/core/text/render-markdown';
import type { SkillFile } from '@ouroboros-hermes/hermes-parse';
import type { CapabilityMap } from '../map/schema.ts';
import { nounOf, type Subject } from '../map/wording.ts';
import { permissionReview } from '../render/markdown/permission-review.ts';
import { seedHandoff } from '../render/markdown/seed-handoff.ts';
import { skillReport } from '../render/markdown/skill-report.ts';
import type { Brief } from './brief.ts';
import { trustDecisions } from './decisions.ts';
import { draftManifest } from './draft-manifest.ts';
import { FILES } from '../handoff-files.ts';
import { nextCommands } from './next-commands.ts';
import { goalTextOf, seedOf } from './seed.ts';

export interface Conversion {
  subject: Subject;
  map: CapabilityMap;
  /** Its own folder. */
  folder: string;
  files: readonly SkillFile[];
  brief: Brief;
  account: Pick<Account, 'files_read' | 'permissions_used'>;
  now: Date;
  /** Whether the next commands may use the runner. */
  withRunner: boolean;
}

/** Everything that `convert` writes. */
export function planHandoff(
  conversion: Conversion,
  author: Author,
): { draft: HandoffDraft; artifacts: Artifact[] } {
  const { subject, map, brief, now } = conversion;
  const draft = draftOf(conversion, goalTextOf(brief));
  const artifacts: Artifact[] = [
    {
      path: FILES.guide,
      description: 'Start here: from review to a run.',
      content: renderMarkdown(seedHandoff(subject, draft), author),
    },
    {
      path: FILES.report,
      description: `What the ${nounOf(subject)} can do, with evidence.`,
      content: renderMarkdown(skillReport(subject, map), author),
    },
    {
      path: FILES.review,
      description: 'The trust decisions to settle.',
      content: renderMarkdown(permissionReview(subject, draft.unresolved_decisions), author),
    },
    { path: FILES.map, description: 'The report as data.', content: renderJson(map, author.mask) },
    {
      path: FILES.seed,
      description: 'The Seed.',
      content: renderSeed(seedOf(subject, brief, now), author),
      private: true,
    },
    { path: FILES.goal, description: 'Goal text for ooo auto.', content: `${draft.goal}\n` },
    {
      path: FILES.manifest,
      description: 'A draft manifest for a plugin of its own.',
      content: renderJson(draftManifest(subject), author.mask),
    },
    ...conversion.files.map(({ path, bytes }) => ({
      path: `${FILES.source}/${path}`,
      description: `The ${nounOf(subject)}'s own file, byte for byte.`,
      content: bytes,
      private: true,
      untrusted: true,
    })),
  ];
  return { draft, artifacts };
}

function draftOf(
  { subject, map, folder, account, now, withRunner }: Conversion,
  goal: string,
): HandoffDraft & HandoffSubject {
  return {
    kind: nounOf(subject),
    created_at: now.toISOString(),
    status: 'completed',
    subject: {
      id: subject.id,
      name: subject.name,
      folder,
      copy: FILES.source,
      risk_classes: subject.risk_classes,
      hosts: subject.hosts.map(({ name }) => name),
    },
    source: {
      ...map.source,
      content_sha256: subject.content_sha256,
      files: subject.files.map(({ path, sha256, executable }) => ({ path, sha256, executable })),
      left_out: subject.left_out,
    },
    files_read: account.files_read,
    permissions_used: account.permissions_used,
    systems_contacted: [],
    systems_changed: [],
    scopes: subject.permissions,
    credentials: subject.secrets,
    unresolved_decisions: trustDecisions(subject),
    goal,
    next_commands: nextCommands(
      '.',
      { kind: nounOf(subject), scopes: subject.permissions },
      withRunner,
    ),
  };
}
