import type { Author, Source } from '@ouroboros-hermes/core';
import type { Diagnostic, SkillScan } from '@ouroboros-hermes/hermes-parse';
import { RISK_CLASSES, type RiskClass } from '@ouroboros-hermes/hermes-parse/effects/risk-classes';
import type {
  CommandClaim,
  SlashCommand,
} from '@ouroboros-hermes/hermes-parse/skills/slash-commands';
import { rank } from './attention/rank.ts';
import type { CapabilityMap, DiagnosticEntry, SkillEntry } from './schema.ts';

export const MAP_VERSION = '1.0';

/** What a tree with plugins or settings adds. */
export interface SurveyedSurfaces extends Pick<CapabilityMap, 'plugins' | 'settings'> {
  slashCommands: SlashCommand[];
  diagnostics: Diagnostic[];
}

interface Surveyed {
  scan: SkillScan;
  /** One skill or plugin was picked out, so only what concerns it is told. */
  isNarrowed: boolean;
  source: Source;
  skills: SkillEntry[];
  surfaces: SurveyedSurfaces | undefined;
  diagnostics: readonly Diagnostic[];
}

type Relations = Pick<CapabilityMap, 'bundles' | 'slash_commands' | 'collisions'>;

export function capabilityMap(
  { scan, isNarrowed, source, skills, surfaces, diagnostics }: Surveyed,
  author: Author,
): CapabilityMap {
  const counts = RISK_CLASSES.map((name) => [
    name,
    skills.filter(({ risk_classes }) => risk_classes.includes(name)).length,
  ]);
  const { plugins = [], settings = [], slashCommands = scan.slashCommands } = surfaces ?? {};
  const relations = relationsOf({ ...scan, slashCommands });
  return {
    schema_version: MAP_VERSION,
    generator: author.name,
    generator_version: author.version,
    hermes_version: scan.release.version,
    hermes_version_source: scan.release.chosenBy,
    hermes_version_reason: scan.release.reason,
    source,
    kind: plugins.some(({ path, entry_point }) => path === '.' && entry_point === null)
      ? 'plugin'
      : scan.kind,
    summary: {
      skills: skills.length,
      plugins: plugins.length,
      risk_classes: Object.fromEntries(counts) as Record<RiskClass, number>,
    },
    attention: rank({ skills, plugins, settings }),
    skills,
    plugins,
    settings,
    ...(isNarrowed ? concerning([...skills, ...plugins], relations) : relations),
    diagnostics: distinct([...diagnostics, ...(surfaces?.diagnostics ?? [])]),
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

function concerning(selected: readonly { id: string }[], relations: Relations): Relations {
  const isSelected = (id: string | null): boolean => selected.some((each) => each.id === id);
  return {
    bundles: relations.bundles.filter(({ members }) =>
      members.some(({ skill_id }) => isSelected(skill_id)),
    ),
    slash_commands: relations.slash_commands.filter(({ owner, shadowed }) =>
      [owner, ...shadowed].some(
        ({ kind, name }) => (kind === 'skill' || kind === 'plugin') && isSelected(name),
      ),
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
