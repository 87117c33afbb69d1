import {
  type Analysis,
  type HermesView,
  riskClassesOf,
  scopesOf,
  type Skill,
  type SkillFiles,
} from '@ouroboros-hermes/hermes-parse';
import { effectEntries, evidenceEntry, mentionEntry } from './effect-entries.ts';
import { withoutLiteralSecrets } from './frontmatter.ts';
import type { SkillEntry } from './schema.ts';

export function skillEntry(skill: Skill, files: SkillFiles, analysis: Analysis): SkillEntry {
  return {
    id: skill.id,
    name: skill.name,
    description: skill.description,
    version: skill.version ?? null,
    path: skill.path,
    category: skill.category ?? null,
    origin: skill.origin,
    profile: skill.profile ?? null,
    linked_from: skill.linkedFrom ?? null,
    disabled: skill.disabled,
    disabled_on: skill.disabledOn,
    sha256: skill.sha256,
    content_sha256: files.contentSha256,
    risk_classes: riskClassesOf(analysis),
    permissions: ['filesystem:read', ...scopesOf(analysis)],
    secrets: analysis.variables.filter(({ secret }) => secret).map(({ name }) => name),
    ...effectEntries(analysis),
    unanalysed: analysis.unanalysed.map(({ file, line, reason, runnable }) => ({
      file,
      line: line ?? null,
      reason,
      runnable,
    })),
    environment_variables: analysis.variables.map((variable) => {
      const declared = skill.variables.find(({ name }) => name === variable.name);
      return {
        ...mentionEntry(variable),
        secret: variable.secret,
        declared_in: declared?.field ?? null,
        optional: declared?.optional ?? false,
      };
    }),
    external_tools: analysis.programs.map(mentionEntry),
    hosts: analysis.hosts.map(mentionEntry),
    hermes_tools: analysis.hermesTools.map(mentionEntry),
    setup_requirements: analysis.requirements.map((need) => ({
      ...mentionEntry(need),
      kind: need.kind,
      manager: need.manager ?? null,
    })),
    referenced_files: analysis.references.map((reference) => ({
      path: reference.path,
      present: reference.present,
      ...evidenceEntry(reference),
    })),
    shell_snippets: analysis.shellSnippets.map(evidenceEntry),
    inline_shell: skill.inlineShell,
    template_variables: skill.templateVariables.map(({ name }) => name),
    blueprint: skill.blueprint
      ? { schedule: skill.blueprint.schedule, deliver: skill.blueprint.deliver }
      : null,
    files: files.files.map(({ path, sha256, size, executable }) => ({
      path,
      sha256,
      size,
      executable,
    })),
    left_out: files.leftOut.map(({ path, reason }) => ({ path, reason })),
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
    variables: view.variables,
    slash_command: view.slashCommand ?? null,
    misread: view.misread,
    ...(view.misread && { frontmatter: withoutLiteralSecrets(view.frontmatter) }),
  };
}
