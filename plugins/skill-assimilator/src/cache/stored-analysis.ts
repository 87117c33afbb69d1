import { renderJson, vouchMasked } from '@ouroboros-hermes/core/text/json';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { RANKED_FINDINGS, rankedFindings } from '../map/attention/subjects.ts';
import type { AnalysedSkill } from '../map/skill-entry.ts';

/** Three quarters of an analysis, which a ranking and a remembered printing do without. */
const LONG_LISTS = ['findings', 'other_effects', 'shell_snippets'] as const;

type LongLists = Pick<AnalysedSkill, (typeof LONG_LISTS)[number]>;

/** Two lines of masked JSON, the second for the long lists. Unlike the analysis, they keep no file's text alive. */
export function packAnalysis(analysed: AnalysedSkill): string {
  const { findings, other_effects, shell_snippets } = analysed;
  const brief: LongLists = {
    findings: rankedFindings(findings),
    other_effects: [],
    shell_snippets: [],
  };
  return [
    { ...analysed, ...brief },
    { findings, other_effects, shell_snippets },
  ]
    .map((line) => renderJson(line, maskSecrets, 0))
    .join('');
}

/** @param entryOf Its result gets the long lists, which are parsed when one is first read. */
export function unpackAnalysis<Entry extends AnalysedSkill>(
  packed: Buffer,
  entryOf: (brief: AnalysedSkill) => Entry,
): Entry {
  const lineEnd = packed.indexOf('\n');
  const brief = parseMasked<AnalysedSkill>(packed.subarray(0, lineEnd));
  const entry = Object.assign(entryOf(brief), { [RANKED_FINDINGS]: brief.findings });
  let lists: Buffer | LongLists = packed.subarray(lineEnd);
  const parsed = (): LongLists =>
    Buffer.isBuffer(lists) ? (lists = parseMasked<LongLists>(lists)) : lists;
  for (const name of LONG_LISTS) Object.defineProperty(entry, name, { get: () => parsed()[name] });
  return entry;
}

function parseMasked<Fields extends object>(line: Buffer): Fields {
  const fields = JSON.parse(line.toString()) as Fields;
  Object.values(fields).forEach(vouchMasked);
  return fields;
}
