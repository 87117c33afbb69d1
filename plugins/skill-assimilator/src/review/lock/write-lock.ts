import type { Author } from '@ouroboros-hermes/core';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { compareText } from '@ouroboros-hermes/hermes-parse/files/paths';
import { DEFAULT_PROFILE } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import type { CapabilityMap } from '../../map/schema.ts';
import { isRestored } from '../against/restored-defaults.ts';
import { FACETS, isGiven, type ReviewSubject, storedSubjects } from '../subjects.ts';
import { FACET_KEYS, impliedName, LOCK_VERSION, type LockKey } from './format.ts';

/** What `--against` compares, and nothing that tells of a machine, a time or a line number. */
export function writeLock(map: CapabilityMap, { name, mask }: Author): string {
  const settings = map.settings.filter((setting) => !isRestored(setting));
  const lines = storedSubjects({ ...map, settings }, mask).flatMap((subject) =>
    entriesOf(subject, mask)
      .filter(([, values]) => values.length > 0)
      .map(([key, values]) => {
        const words = [...new Set(values)].sort(compareText).map(wordOf);
        return `${subject.kind} ${wordOf(mask(subject.id))} ${key}: ${words.join(' ')}`;
      }),
  );
  const header = [`# generator: ${name}`, `# schema_version: ${LOCK_VERSION}`];
  return `${[...header, ...lines.sort(compareText)].join('\n')}\n`;
}

function entriesOf(subject: ReviewSubject, mask: Author['mask']): [LockKey, string[]][] {
  const { kind, id, name, profile, certainty, hermesDefault } = subject;
  const valuesOf = (facet: (typeof FACETS)[number]): string[] =>
    subject.capabilities[facet].filter((value) => !isGiven(facet, value));
  const classes = valuesOf('risk_classes');
  return [
    ['sha256', [subject.hash]],
    ['does', classes.filter((each) => certainty?.[each] !== 'may')],
    ['may', classes.filter((each) => certainty?.[each] === 'may')],
    ...FACETS.filter((facet) => facet !== 'risk_classes').map((facet): [LockKey, string[]] => [
      FACET_KEYS[facet],
      valuesOf(facet),
    ]),
    ['name', name === impliedName(kind, id) ? [] : [mask(name)]],
    ['profile', profile === null || profile === DEFAULT_PROFILE ? [] : [mask(profile)]],
    ['executable', subject.executables?.map(mask) ?? []],
    ['disabled', subject.isDisabled ? ['true'] : []],
    ['spares', subject.spared ?? []],
    ['default', hermesDefault === undefined ? [] : [String(hermesDefault)]],
  ];
}

/** Anything but a plain word is a JSON string, so that no name can forge a line or hide in one. */
function wordOf(text: string): string {
  return /^[!#-[\]-~]+$/.test(text) ? text : printable(JSON.stringify(text));
}
