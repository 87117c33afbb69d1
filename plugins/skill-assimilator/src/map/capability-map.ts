import type { Author, Source } from '@ouroboros-hermes/core';
import {
  type CommandClaim,
  type Diagnostic,
  HERMES_VERSION,
  RISK_CLASSES,
  type RiskClass,
  type SkillScan,
} from '@ouroboros-hermes/hermes-parse';
import type { Selection } from '../survey/select.ts';
import type { CapabilityMap, DiagnosticEntry, SkillEntry } from './schema.ts';

export const MAP_VERSION = '1.0';

interface Surveyed {
  selection: Selection;
  source: Source;
  skills: SkillEntry[];
  diagnostics: readonly Diagnostic[];
}

type Relations = Pick<CapabilityMap, 'bundles' | 'slash_commands' | 'collisions'>;

export function capabilityMap(
  { selection, source, skills, diagnostics }: Surveyed,
  author: Author,
): CapabilityMap {
  const counts = RISK_CLASSES.map((name) => [
    name,
    skills.filter(({ risk_classes }) => risk_classes.includes(name)).length,
  ]);
  const relations = relationsOf(selection.scan);
  return {
    schema_version: MAP_VERSION,
    generator: author.name,
    generator_version: author.version,
    hermes_version: HERMES_VERSION,
    source,
    kind: selection.scan.kind,
    summary: {
      skills: skills.length,
      plugins: 0,
      risk_classes: Object.fromEntries(counts) as Record<RiskClass, number>,
    },
    skills,
    plugins: [],
    settings: [],
    ...(selection.isNarrowed ? concerning(skills, relations) : relations),
    diagnostics: distinct(diagnostics),
  };
}

function relationsOf({ bundles, slashCommands, collisions }: SkillScan): Relations {
  const claimEntry = ({ kind, name, file }: CommandClaim) => ({ kind, name, file: file ?? null });
  return {
    bundles: bundles.map(({ name, command, file, profile, members }) => ({
      name,
      command,
      file,
      profile,
      members: members.map(({ reference, skillId }) => ({ reference, skill_id: skillId ?? null })),
    })),
    slash_commands: slashCommands.map(({ command, profile, owner, shadowed }) => ({
      command,
      profile: profile ?? null,
      owner: claimEntry(owner),
      shadowed: shadowed.map(claimEntry),
    })),
    collisions: collisions.map(({ name, profile, skillIds, otherFiles, identical }) => ({
      name,
      profile: profile ?? null,
      skill_ids: skillIds,
      other_files: otherFiles,
      identical,
    })),
  };
}

function concerning(skills: readonly SkillEntry[], relations: Relations): Relations {
  const isSelected = (id: string | null): boolean => skills.some((skill) => skill.id === id);
  return {
    bundles: relations.bundles.filter(({ members }) =>
      members.some(({ skill_id }) => isSelected(skill_id)),
    ),
    slash_commands: relations.slash_commands.filter(({ owner, shadowed }) =>
      [owner, ...shadowed].some(({ kind, name }) => kind === 'skill' && isSelected(name)),
    ),
    collisions: relations.collisions.filter(({ skill_ids }) => skill_ids.some(isSelected)),
  };
}

/** A nested skill's files are read for it and for its parent, and would be reported twice. */
function distinct(diagnostics: readonly Diagnostic[]): DiagnosticEntry[] {
  const entries = diagnostics.map(({ code, severity, file, line, message }) => ({
    code,
    severity,
    file,
    line: line ?? null,
    message,
  }));
  return [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
}
