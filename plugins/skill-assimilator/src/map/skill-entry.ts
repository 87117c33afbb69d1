import type { Analysis, HermesView, Skill, SkillFiles } from '@ouroboros-hermes/hermes-parse';
import { withoutLiteralSecrets } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/mask-frontmatter';
import type { SkillEntry } from './schema.ts';
import { subjectEntry } from './subject-entry.ts';

export function skillEntry(skill: Skill, files: SkillFiles, analysis: Analysis): SkillEntry {
  return {
    ...subjectEntry(skill, files, analysis),
    category: skill.category ?? null,
    disabled: skill.disabled,
    disabled_on: skill.disabledOn,
    sha256: skill.sha256,
    inline_shell: skill.inlineShell,
    template_variables: skill.templateVariables.map(({ name }) => name),
    blueprint: skill.blueprint
      ? { schedule: skill.blueprint.schedule, deliver: skill.blueprint.deliver }
      : null,
    frontmatter: withoutLiteralSecrets(skill.frontmatter),
    hermes_view: hermesViewEntry(skill.hermesView),
  };
}

function hermesViewEntry(view: HermesView): SkillEntry['hermes_view'] {
  return {
    name: view.listing?.name ?? null,
    description: view.listing?.description ?? null,
    unlisted_because: view.unlistedBecause ?? null,
    loads: view.loads,
    refused_because: view.refusedBecause ?? null,
    hidden_by: view.hiddenBy,
    variables: view.variables,
    slash_command: view.slashCommand ?? null,
    misread: view.misread,
    ...(view.misread && { frontmatter: withoutLiteralSecrets(view.frontmatter) }),
  };
}
