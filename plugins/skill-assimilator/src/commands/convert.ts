import { join } from 'node:path';
import {
  type CommandContext,
  CommandError,
  type CommandResult,
  count,
  displayPath,
  saveHandoff,
} from '@ouroboros-hermes/core';
import type { Skill, SkillFile } from '@ouroboros-hermes/hermes-parse';
import { readSkillOutline } from '@ouroboros-hermes/hermes-parse/outline';
import { nextCommands } from '../handoff/next-commands.ts';
import { planHandoff } from '../handoff/plan.ts';
import { slugOf } from '../handoff/slug.ts';
import { protectedFolders } from '../survey/protected-folders.ts';
import { narrowedTo, select, type Selection, type Target } from '../survey/select.ts';
import { survey } from '../survey/survey.ts';
import { conversionView } from '../views/conversion.ts';

interface ConvertInput extends Target {
  out: string | undefined;
  goal: string | undefined;
}

export async function convert(
  input: ConvertInput,
  context: CommandContext,
): Promise<CommandResult> {
  const goal = input.goal?.trim();
  if (goal === '')
    throw new CommandError('usage', '--goal is empty. Describe the task, or leave the option out.');

  const found = select(input, context);
  const source = theSkill(found, context);
  const selection = narrowedTo(source, found.scan);
  let files: readonly SkillFile[] = [];
  const map = await survey(selection, context, (read) => (files = read.files));
  const [skill] = map.skills;
  const changed = map.diagnostics.find(({ code }) => code === 'changed_while_read');
  if (!skill || changed)
    throw new CommandError(
      'unreadable_input',
      `${source.file} changed while it was being read. Convert it again.`,
    );

  const { audit, host, now } = context;
  const conversion = {
    skill,
    map,
    files,
    goal,
    now,
    folder: source.folder,
    outline: readSkillOutline(source),
    account: audit.account,
  };
  const out = input.out ?? join(host.outputDir, slugOf(skill));
  const handoff = saveHandoff(
    context,
    { folder: out, ...planHandoff(conversion, context.plugin) },
    protectedFolders(selection, context),
  );

  const shown = displayPath(out, host);
  audit.answer({ downstream: nextCommands(shown) });
  return {
    document: { out, handoff, diagnostics: map.diagnostics },
    view: () => conversionView({ skill, map, handoff, folder: shown }),
  };
}

function theSkill({ scan, skills }: Selection, { program }: CommandContext): Skill {
  // A skill's folder may hold further skills, which are then a part of it.
  const skill = skills.length === 1 ? skills[0] : skills.find(({ path }) => path === '.');
  if (!skill) {
    throw new CommandError(
      'not_one_skill',
      `${scan.root} holds ${count(skills.length, 'skill')}, and convert takes one. Name its folder; "${program} inspect" lists them.`,
    );
  }
  if (skill.linkedFrom === undefined) return skill;
  throw new CommandError(
    'link_leaves_tree',
    `${skill.file} is linked in from outside ${scan.root}, and such a link is never copied. If you mean it, convert ${skill.linkedFrom}.`,
  );
}
