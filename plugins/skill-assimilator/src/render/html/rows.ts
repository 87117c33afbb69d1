import { changeWords } from '@ouroboros-hermes/core/command/review';
import { placeOf } from '@ouroboros-hermes/core/text/words';
import type { CapabilityMap, EffectEntry, EvidenceEntry, PluginEntry } from '../../map/schema.ts';
import { registeredName, spaced, standingOf } from '../../map/surface-wording.ts';
import {
  flagsOf,
  isPlugin,
  needsOf,
  nounOf,
  RISK_WORDS,
  type Subject as Entry,
} from '../../map/wording.ts';
import type { Review, SubjectKind } from '../../map/review-schema.ts';
import { strongSigns } from '../../review/subjects.ts';
import { waiversOf } from '../../review/waivers/waivers.ts';
import { facetWords, standingWords } from '../../review/wording.ts';
import type { EvidenceGroup, EvidenceLine, Row, Tag } from './page-data.ts';

type Notes = Pick<Row, 'tags' | 'remarks'>;

/** The flags that should catch the eye. */
const FLAG_TONES: Record<string, Tag['tone']> = {
  'signs of hostility': 'danger',
  'patches Hermes': 'warning',
};

export function rowsOf({ skills, plugins, review }: CapabilityMap): Row[] {
  return [...skills, ...plugins].map((entry) => {
    const { id, name, description, profile } = entry;
    const kind = nounOf(entry);
    const notes = [reviewNotes(kind, id, review), ...(isPlugin(entry) ? [pluginNotes(entry)] : [])];
    const flags = flagsOf(entry).map((text): Tag => ({ text, tone: FLAG_TONES[text] ?? 'plain' }));
    const needs: Row['needs'] = [
      ...needsOf(entry),
      ['Folder', [entry.path]],
      ['Version', entry.version === null ? [] : [entry.version]],
      ['Content hash', [entry.content_sha256]],
    ];
    const evidence = [
      aside('Signs of hostility', strongSigns(entry.hostility).map(effectLine)),
      ...verdictsOf(entry),
      ...(isPlugin(entry) ? pluginEvidence(entry) : []),
      ...otherEvidence(entry),
    ];
    return {
      kind,
      id,
      name,
      description,
      profile,
      tags: [...notes.flatMap(({ tags }) => tags), ...flags],
      remarks: notes.flatMap(({ remarks }) => remarks),
      needs: needs.filter(([, values]) => values.length > 0),
      evidence: evidence.filter(({ riskClass, lines }) => riskClass !== null || lines.length > 0),
    };
  });
}

function pluginNotes(plugin: PluginEntry): Notes {
  const loading: Tag = plugin.loads_without_consent
    ? { text: 'loads without consent', tone: 'warning' }
    : { text: 'loads', tone: 'plain' };
  return {
    tags: [{ text: plugin.kind, tone: 'accent' }, ...(plugin.loads ? [loading] : [])],
    remarks: [
      standingOf(plugin)
        .map((fact) => fact.join(': '))
        .join('\n'),
    ],
  };
}

function pluginEvidence(plugin: PluginEntry): EvidenceGroup[] {
  const patched = plugin.monkey_patches.map((patch): EvidenceLine => [
    placeOf(patch),
    patch.target,
    patch.snippet,
    patch.technique,
  ]);
  const registered = plugin.registrations.map((each): EvidenceLine => [
    placeOf(each),
    `${spaced(each.kind)} ${registeredName(each)}`,
    each.snippet,
    each.declared === false ? 'not in its manifest' : '',
  ]);
  const absent = plugin.never_registered.map(({ kind, name, field, line }): EvidenceLine => [
    placeOf({ file: plugin.manifest_file ?? '', line }),
    field,
    `${spaced(kind)} ${name}`,
    '',
  ]);
  return [
    aside('Patches Hermes', patched),
    aside('Registers', registered),
    aside('Declared, but not seen to be registered', absent),
  ];
}

function reviewNotes(kind: SubjectKind, id: string, review: Review | undefined): Notes {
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
  const scoped = effects.filter(({ scopes }) => scopes.length > 0);
  const weak = [...hostility, ...effects].filter(({ confidence }) => confidence === 'low');
  return [
    aside('Also needs a scope for', scoped.map(effectLine)),
    aside('Not analysed', unanalysedLines(unanalysed)),
    aside('Weak evidence, not counted', weak.map(effectLine)),
  ];
}

/** Evidence that supports no verdict. */
function aside(title: string, lines: EvidenceLine[]): EvidenceGroup {
  return { riskClass: null, title, lines };
}

function effectLine(effect: EvidenceEntry & Pick<EffectEntry, 'caveat'>): EvidenceLine {
  return [placeOf(effect), effect.rule, effect.snippet, effect.caveat ?? ''];
}

function unanalysedLines(contents: Entry['unanalysed']): EvidenceLine[] {
  return contents.map((content) => [placeOf(content), '', '', content.reason]);
}
