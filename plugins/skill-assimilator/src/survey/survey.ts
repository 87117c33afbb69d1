import type { CommandContext, Source } from '@ouroboros-hermes/core';
import { vouchMasked } from '@ouroboros-hermes/core/text/json';
import { relativeTo } from '@ouroboros-hermes/hermes-parse/files/paths';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import { readProvenance } from '@ouroboros-hermes/hermes-parse/skills/provenance/read-provenance';
import { capabilityMap, type SurveyedSurfaces } from '../map/capability-map.ts';
import type { CapabilityMap, SkillEntry } from '../map/schema.ts';
import { readHomeFacts } from './home-facts.ts';
import type { Selection } from './select.ts';
import { surveySkills } from './survey-skills.ts';

/** Reads and analyses the selected skills and plugins, and tells the audit what was read. */
export async function survey(
  selection: Selection,
  context: CommandContext,
  onFiles?: (files: FolderFiles) => void,
): Promise<CapabilityMap> {
  const { scan, isNarrowed, skills, plugins, settings } = selection;
  const provenance = readProvenance(
    isNarrowed ? ((skills[0] ?? plugins[0])?.folder ?? scan.root) : scan.root,
  );
  const source: Source = {
    path: scan.root,
    git_commit: provenance.gitCommit ?? null,
    runtime: { name: 'hermes-agent', version: provenance.hermesVersion ?? null },
  };
  const home = readHomeFacts(scan);
  const filesRead = new Set([...selection.filesRead, ...provenance.filesRead, ...home.filesRead]);
  const diagnostics = [...selection.diagnostics];
  let entries: SkillEntry[];
  let surfaces: SurveyedSurfaces | undefined;
  const note = (files: FolderFiles): void => {
    for (const file of files.filesRead) filesRead.add(file);
    diagnostics.push(...files.diagnostics);
    onFiles?.(files);
  };

  try {
    entries = await surveySkills(selection, context, (skill, files) => {
      note(files);
      return home.ofSkill(skill, files);
    });
    if (plugins.length + settings.length > 0) {
      const { surveySurfaces } = await import('./survey-surfaces.ts');
      surfaces = await surveySurfaces(selection, context, note);
    }
  } finally {
    // Masked here once, and not for both the ledger and the output.
    const files_read = [...filesRead]
      .map((file) => context.plugin.mask(relativeTo(scan.root, file)))
      .sort();
    vouchMasked(files_read);
    context.audit.answer({ source, files_read });
  }
  for (const entry of [...entries, ...(surfaces?.plugins ?? [])])
    entry.secrets_set = home.secretsSet(entry);
  return capabilityMap(
    { scan, isNarrowed, source, skills: entries, surfaces, diagnostics },
    context.plugin,
  );
}
