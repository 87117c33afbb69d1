import type { HermesView, Skill } from '@ouroboros-hermes/hermes-parse';
import { withoutLiteralSecrets } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/mask-frontmatter';
import type { SkillEntry } from './schema.ts';
import { type AnalysedEntry, identityEntry } from './subject-entry.ts';

export type AnalysedSkill = AnalysedEntry & Pick<SkillEntry, 'frontmatter'>;

export function skillEntry(skill: Skill, analysed: AnalysedSkill): SkillEntry {
  return Object.assign(identityEntry(skill), analysed, {
    category: skill.category ?? null,
    disabled: skill.disabled,
    disabled_on: skill.disabledOn,
    sha256: skill.sha256,
    inline_shell: skill.inlineShell,
    template_variables: skill.templateVariables.map(({ name }) => name),
    blueprint: skill.blueprint
      ? { schedule: skill.blueprint.schedule, deliver: skill.blueprint.deliver }
      : null,
    hermes_view: hermesViewEntry(skill.hermesView),
  });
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
