import { join } from 'node:path';
import type { CommandContext, CommandResult } from '@ouroboros-hermes/core';
import { saveHandoff } from '@ouroboros-hermes/core/command/save';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { maySuggest } from '@ouroboros-hermes/core/host/trust';
import { handoffPlace, leadPlaceTo } from '@ouroboros-hermes/core/output/handoff-place';
import type { SkillFile } from '@ouroboros-hermes/hermes-parse';
import { readSkillOutline } from '@ouroboros-hermes/hermes-parse/outline';
import { briefOf } from '../handoff/brief.ts';
import { firstCommand, nextCommands } from '../handoff/next-commands.ts';
import { type Conversion, planHandoff } from '../handoff/plan.ts';
import { pluginBriefOf } from '../handoff/plugin-brief.ts';
import { slugOf } from '../handoff/slug.ts';
import type { CapabilityMap } from '../map/schema.ts';
import { contentsOf } from '../map/wording.ts';
import { protectedFolders } from '../survey/protected-folders.ts';
import { narrowedTo, select, type Selection, type Target } from '../survey/select.ts';
import { narrowedToPlugin } from '../survey/select-plugins.ts';
import { survey } from '../survey/survey.ts';
import type { Subject } from '../map/wording.ts';
import { conversionView } from '../render/terminal/conversion.ts';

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

  const selection = theOne(await select({ ...input, noCache: true }, context), context);
  let files: readonly SkillFile[] = [];
  const map = await survey(selection, context, (read) => (files = read.files));
  const { audit, host, now } = context;
  const outOf = (subject: Subject): string => input.out ?? join(host.outputDir, slugOf(subject));
  const placeOf = (subject: Subject): string =>
    handoffPlace(outOf(subject), subject.content_sha256, host);
  const described = subjectOf(selection, map, goal, placeOf);
  const { subject } = described;
  const withRunner = maySuggest('hermes-agent-runner', host);
  const conversion = { ...described, map, files, now, withRunner, account: audit.account };
  const out = outOf(subject);
  const handoff = saveHandoff(
    context,
    { folder: out, ...planHandoff(conversion, context.plugin) },
    protectedFolders(selection, context),
  );
  leadPlaceTo(placeOf(subject), out, host);

  const shown = displayPath(out, host);
  const next = firstCommand(shown, handoff, withRunner);
  audit.answer({ downstream: nextCommands(shown, handoff, withRunner) });
  return {
    document: { out, handoff, diagnostics: map.diagnostics },
    view: () => conversionView({ subject, map, handoff, folder: shown, next }),
  };
}

/** A plugin's folder may hold skills, and a skill's further skills, which are then a part of it. */
function theOne(found: Selection, { program }: CommandContext): Selection {
  const { scan, skills, plugins } = found;
  const all = [...plugins, ...skills];
  const one = all.length === 1 ? all[0] : all.find(({ path }) => path === '.');
  if (!one) {
    throw new CommandError(
      'not_one_skill',
      `${scan.root} holds ${contentsOf(found)}, and convert takes one. Name its folder; "${program} inspect" lists them.`,
    );
  }
  if (one.linkedFrom !== undefined) {
    throw new CommandError(
      'link_leaves_tree',
      `${one.folder} is linked in from outside ${scan.root}, and such a link is never copied. If you mean it, convert ${one.linkedFrom}.`,
    );
  }
  return 'loading' in one ? narrowedToPlugin(one, found) : narrowedTo(one, scan);
}

function subjectOf(
  { scan, skills: [skillSource], plugins: [pluginSource] }: Selection,
  { skills: [skill], plugins: [plugin], diagnostics }: CapabilityMap,
  goal: string | undefined,
  placeOf: (subject: Subject) => string,
): Pick<Conversion, 'subject' | 'folder' | 'brief'> {
  if (plugin && pluginSource) {
    const { folder } = pluginSource;
    return {
      subject: plugin,
      folder,
      brief: pluginBriefOf(plugin, { handoff: placeOf(plugin), goal }),
    };
  }
  if (skill && skillSource && !diagnostics.some(({ code }) => code === 'changed_while_read')) {
    const { folder } = skillSource;
    return {
      subject: skill,
      folder,
      brief: briefOf(skill, readSkillOutline(skillSource), { handoff: placeOf(skill), goal }),
    };
  }
  throw new CommandError(
    'unreadable_input',
    `${skillSource?.file ?? scan.root} changed while it was being read. Convert it again.`,
  );
}
