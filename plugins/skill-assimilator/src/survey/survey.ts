import { relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { CommandContext, Source } from '@ouroboros-hermes/core';
import { analyseSkill } from '@ouroboros-hermes/hermes-parse/effects/skill/analyse-skill';
import type { FolderFiles } from '@ouroboros-hermes/hermes-parse/skills/folder-files';
import { readProvenance } from '@ouroboros-hermes/hermes-parse/skills/provenance/read-provenance';
import { loadSkillFiles } from '@ouroboros-hermes/hermes-parse/skills/skill-files';
import { capabilityMap, type SurveyedSurfaces } from '../map/capability-map.ts';
import type { CapabilityMap, SkillEntry } from '../map/schema.ts';
import { skillEntry } from '../map/skill-entry.ts';
import { readHomeFacts } from './home-facts.ts';
import type { Selection } from './select.ts';
import { tuneCompilerFor } from './tune-compiler.ts';

/**
 * Reads and analyses the selected skills and plugins, one at a time so that a large tree never sits in memory,
 * and tells the audit what was read.
 */
export async function survey(
  selection: Selection,
  context: CommandContext,
  onFiles?: (files: FolderFiles) => void,
): Promise<CapabilityMap> {
  const { scan, isNarrowed, skills, plugins, settings } = selection;
  await tuneCompilerFor(skills.length);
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
  const entries: SkillEntry[] = [];
  let surfaces: SurveyedSurfaces | undefined;
  const note = (files: FolderFiles): void => {
    for (const file of files.filesRead) filesRead.add(file);
    diagnostics.push(...files.diagnostics);
    onFiles?.(files);
  };

  try {
    for (const skill of skills) {
      context.progress.update(
        `Analysing skill ${entries.length + 1} of ${skills.length}: ${skill.id}`,
      );
      const files = loadSkillFiles(skill);
      note(files);
      const entry = skillEntry(skill, files, analyseSkill(files.content));
      entries.push(Object.assign(entry, home.ofSkill(skill, files)));
      // A signal is only seen between turns of the event loop.
      await setImmediate();
      context.signal.throwIfAborted();
    }
    if (plugins.length + settings.length > 0) {
      const { surveySurfaces } = await import('./survey-surfaces.ts');
      surfaces = await surveySurfaces(selection, context, note);
    }
  } finally {
    context.audit.answer({
      source,
      files_read: [...filesRead].map((file) => relative(scan.root, file)).sort(),
    });
  }
  for (const entry of [...entries, ...(surfaces?.plugins ?? [])])
    entry.secrets_set = home.secretsSet(entry);
  return capabilityMap(
    { scan, isNarrowed, source, skills: entries, surfaces, diagnostics },
    context.plugin,
  );
}
