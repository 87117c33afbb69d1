import type {
  CapabilityMap,
  EffectEntry,
  EvidenceEntry,
  PluginEntry,
  SkillEntry,
} from '../map/schema.ts';
import { flagsOf, needsOf, placeOf, RISK_WORDS } from '../map/wording.ts';
import type { Review, SubjectKind } from '../review/schema.ts';
import { strongSigns } from '../review/subjects.ts';
import { waiversOf } from '../review/waivers.ts';
import { changeWords, facetWords, standingWords } from '../review/wording.ts';
import type { EvidenceGroup, EvidenceLine, Row, Tag } from './page.ts';

type Entry = SkillEntry | PluginEntry;
type Particulars = Pick<Row, 'tags' | 'remarks' | 'needs' | 'evidence'>;

export function rowsOf({ skills, plugins, review }: CapabilityMap): Row[] {
  const row = (kind: SubjectKind, entry: Entry, own: Particulars): Row => {
    const { id, name, description, profile } = entry;
    const reviewed = reviewNotes(kind, id, review);
    const identity: Row['needs'] = [
      ['Folder', [entry.path]],
      ['Version', entry.version === null ? [] : [entry.version]],
      ['Content hash', [entry.content_sha256]],
    ];
    return {
      kind,
      id,
      name,
      description,
      profile,
      tags: [...reviewed.tags, ...own.tags],
      remarks: [...reviewed.remarks, ...own.remarks],
      needs: [...own.needs, ...identity].filter(([, values]) => values.length > 0),
      evidence: [
        {
          riskClass: null,
          title: 'Signs of hostility',
          lines: strongSigns(entry.hostility).map(effectLine),
        },
        ...verdictsOf(entry),
        ...own.evidence,
        ...otherEvidence(entry),
      ].filter(({ riskClass, lines }) => riskClass !== null || lines.length > 0),
    };
  };
  return [
    ...skills.map((skill) => row('skill', skill, skillParticulars(skill))),
    ...plugins.map((plugin) => row('plugin', plugin, pluginParticulars(plugin))),
  ];
}

function skillParticulars(skill: SkillEntry): Particulars {
  const tags = flagsOf(skill).map((text): Tag => ({ text, tone: 'plain' }));
  return { tags, remarks: [], needs: needsOf(skill), evidence: [] };
}

function pluginParticulars(plugin: PluginEntry): Particulars {
  const registered = plugin.registrations.map((each): EvidenceLine => [
    placeOf(each),
    `${each.kind} ${each.name ?? '(named at run time)'}`,
    each.snippet,
    each.declared === false ? 'not in its manifest' : '',
  ]);
  const patched = plugin.monkey_patches.map((patch): EvidenceLine => [
    placeOf(patch),
    patch.target,
    patch.snippet,
    patch.technique,
  ]);
  const tags: (Tag | false)[] = [
    { text: `${plugin.kind} plugin`, tone: 'accent' },
    plugin.loads === true &&
      (plugin.loads_without_consent
        ? { text: 'loads without consent', tone: 'warning' }
        : { text: 'loads', tone: 'plain' }),
    patched.length > 0 && { text: 'patches Hermes', tone: 'danger' },
    plugin.unanalysed.some(({ runnable }) => runnable) && {
      text: 'partly unanalysed',
      tone: 'plain',
    },
  ];
  return {
    tags: tags.filter((tag) => tag !== false),
    remarks: [plugin.loads_reason],
    needs: [
      ...needsOf(plugin),
      [
        'Declared, not registered',
        plugin.never_registered.map(({ kind, name }) => `${kind} ${name}`),
      ],
    ],
    evidence: [
      { riskClass: null, title: 'Patches Hermes', lines: patched },
      { riskClass: null, title: 'Registers', lines: registered },
    ],
  };
}

function reviewNotes(
  kind: SubjectKind,
  id: string,
  review: Review | undefined,
): Pick<Row, 'tags' | 'remarks'> {
  const isOwn = (item: { kind: string; id: string }): boolean =>
    item.id === id && item.kind === kind;
  const failure = review?.failures.find(isOwn);
  const change = review?.against?.changes.find(isOwn);
  const tags: Tag[] = [];
  const remarks: string[] = [];
  if (failure) {
    tags.push({ text: 'fails', tone: 'danger' });
    remarks.push(`Fails on ${failure.conditions.join(', ')}.`);
  }
  if (change) {
    const [gained, lost] = [facetWords(change.gained), facetWords(change.lost)];
    tags.push({ text: change.status, tone: gained ? 'warning' : 'accent' });
    remarks.push(
      `Since the earlier map: ${changeWords(change)}.${gained && ` Gained ${gained}.`}${lost && ` Lost ${lost}.`}`,
    );
  }
  for (const waiver of waiversOf({ kind, id }, review?.waivers ?? [])) {
    const isActive = waiver.status === 'active';
    const text = isActive ? 'waived' : `${waiver.status} waiver`;
    if (!tags.some((tag) => tag.text === text))
      tags.push({ text, tone: isActive ? 'good' : 'warning' });
    remarks.push(
      `Waiver of ${waiver.allow.join(', ')} (${standingWords(waiver)}): ${waiver.reason}`,
    );
  }
  return { tags, remarks };
}

/** The gravest first. Runnable content that could not be analysed counts as shell execution. */
function verdictsOf(entry: Entry): EvidenceGroup[] {
  return entry.risk_classes.toReversed().map((riskClass) => {
    const lines = entry.findings.filter((finding) => finding.class === riskClass).map(effectLine);
    const isInferred = riskClass === 'shell_execution' && lines.length === 0;
    return {
      riskClass,
      title: RISK_WORDS[riskClass].long,
      lines: isInferred
        ? unanalysedLines(entry.unanalysed.filter(({ runnable }) => runnable))
        : lines,
    };
  });
}

function otherEvidence({ other_effects: effects, hostility, unanalysed }: Entry): EvidenceGroup[] {
  const groups: [string, EvidenceLine[]][] = [
    ['Also needs a scope for', effects.filter(({ scopes }) => scopes.length > 0).map(effectLine)],
    ['Not analysed', unanalysedLines(unanalysed)],
    [
      'Weak evidence, not counted',
      [...hostility, ...effects].filter(({ confidence }) => confidence === 'low').map(effectLine),
    ],
  ];
  return groups.map(([title, lines]) => ({ riskClass: null, title, lines }));
}

function effectLine(effect: EvidenceEntry & Pick<EffectEntry, 'caveat'>): EvidenceLine {
  return [placeOf(effect), effect.rule, effect.snippet, effect.caveat ?? ''];
}

function unanalysedLines(contents: Entry['unanalysed']): EvidenceLine[] {
  return contents.map((content) => [placeOf(content), '', '', content.reason]);
}
