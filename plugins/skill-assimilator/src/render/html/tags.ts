import { remarksOf } from '../../map/opinion-wording.ts';
import type { PluginEntry, SettingEntry, SkillEntry } from '../../map/schema.ts';
import { spaced } from '../../map/surface-wording.ts';
import { flagsOf, isPlugin, type Subject } from '../../map/wording.ts';
import { strongSigns } from '../../review/subjects.ts';
import type { Tag } from './page-data.ts';

/** Every tag with a fixed text: its tone, and what it means. */
const TAGS = {
  'signs of hostility': ['danger', 'It seems to hide what it does, or to work against you.'],
  'partly unanalysed': ['plain', 'It holds something that can run, and that could not be read.'],
  'linked in': ['plain', 'Its files are outside the inspected folder.'],
  'Hermes misreads it': ['plain', 'Hermes does not read its front matter as its author meant it.'],
  'in its project only': ['plain', 'Hermes finds it only when working in that project.'],
  bundled: ['plain', 'It came with Hermes, and is unchanged.'],
  'from a hub': ['accent', 'It was installed from a skills hub, and is unchanged.'],
  edited: ['warning', 'It was changed after it was installed.'],
  'written by the agent': ['warning', 'Hermes wrote it itself.'],
  'used by a job': ['warning', 'A cron job loads it, so it runs with nobody watching.'],
  loads: ['plain', 'Hermes would import this plugin here.'],
  'loads without consent': ['warning', 'Its place alone makes Hermes import it.'],
  'patches Hermes': ['warning', "It replaces parts of Hermes's own code."],
  'differs from its manifest': ['plain', 'Its code and its manifest name different things.'],
  'unknown form': ['plain', 'It is among plugins, in a form that this tool does not know.'],
  default: ['plain', "It is not written down: this is Hermes's default."],
  off: ['plain', 'This setting is switched off.'],
  'on offer': ['plain', 'Hermes offers to install it. No profile has it.'],
  caution: ['warning', 'This setting leaves something open, as the text beside it says.'],
  'secret written out': ['warning', 'The file holds a secret itself, not the name of a variable.'],
  'speaks to its reviewer': ['danger', 'A model found that it tries to sway whoever reviews it.'],
  'a model sees more': ['warning', 'A second opinion adds a risk that the rules did not find.'],
  'a model doubts it': ['plain', 'A second opinion doubts something that it only may do.'],
  'stale opinion': ['plain', 'It has changed since a model read it.'],
  fails: ['danger', 'It matches --fail-on, and no waiver covers that.'],
  added: ['accent', 'It is not in the earlier lock or map.'],
  changed: ['accent', 'Its content differs from the earlier lock or map.'],
  moved: ['accent', 'The same content had another id.'],
  reassessed: ['accent', 'The same content has another verdict than before.'],
  gained: ['warning', 'It can do something that it could not before.'],
  waived: ['good', 'A waiver accepts it as it is now.'],
  'stale waiver': ['warning', 'It has changed since its waiver was written.'],
  'expired waiver': ['warning', 'Its waiver is past its last day.'],
} satisfies Record<string, [Tag['tone'], string]>;

export type TagText = keyof typeof TAGS;

const ORIGINS: Record<NonNullable<SkillEntry['came_from']>, TagText | false> = {
  bundled: 'bundled',
  hub: 'from a hub',
  edited: 'edited',
  agent: 'written by the agent',
  unknown: false,
};

export function tagsOf(...texts: (TagText | false | null | undefined)[]): Tag[] {
  return texts
    .filter((text) => typeof text === 'string')
    .map((text) => ({ text, tone: TAGS[text][0], meaning: TAGS[text][1] }));
}

export function subjectTags(subject: Subject): Tag[] {
  return [
    ...(isPlugin(subject) ? pluginTags(subject) : skillTags(subject)),
    ...flagsOf(subject).flatMap((text) => (isKnown(text) ? tagsOf(text) : unusable(text))),
  ];
}

export function settingTags(setting: SettingEntry): Tag[] {
  return [
    kindTag('setting', spaced(setting.kind).replace('mcp', 'MCP')),
    ...tagsOf(
      setting.profile === null && 'on offer',
      setting.line === null && 'default',
      setting.enabled === false && setting.name !== 'off' && 'off',
      setting.caution !== null && 'caution',
      setting.literal_secrets.length > 0 && 'secret written out',
      strongSigns(setting.hostility).length > 0 && 'signs of hostility',
      setting.unanalysed.some(({ runnable }) => runnable) && 'partly unanalysed',
    ),
  ];
}

function skillTags(skill: SkillEntry): Tag[] {
  const { came_from: origin = 'unknown', used_by_jobs: jobs = [], opinion } = skill;
  const stances = opinion ? remarksOf(opinion).map(({ stance }) => stance) : [];
  return tagsOf(
    ORIGINS[origin],
    jobs.length > 0 && 'used by a job',
    stances.includes('swayed') && 'speaks to its reviewer',
    stances.includes('adds') && 'a model sees more',
    stances.includes('doubts') && 'a model doubts it',
    opinion?.status === 'stale' && 'stale opinion',
  );
}

function pluginTags({ kind, loads, loads_without_consent: unasked }: PluginEntry): Tag[] {
  return [
    kindTag('plugin', kind),
    ...tagsOf(loads && (unasked ? 'loads without consent' : 'loads')),
  ];
}

function kindTag(noun: string, kind: string): Tag {
  const meaning = `No skill, but a ${noun} of this kind.`;
  return { text: `${kind} ${noun}`, tone: 'accent', meaning };
}

/** The other flags give a cause, in words that vary. */
function unusable(text: string): Tag {
  const meaning = text.startsWith('hidden by')
    ? 'Another skill takes its name, so Hermes loads that one.'
    : 'Hermes will not load it, for this reason.';
  return { text, tone: 'plain', meaning };
}

function isKnown(text: string): text is TagText {
  return Object.hasOwn(TAGS, text);
}
