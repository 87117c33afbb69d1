import type { CommandContext } from '@ouroboros-hermes/core';
import type { Opinion } from '@ouroboros-hermes/core/formats/opinions';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import { readOpinions } from '@ouroboros-hermes/core/output/read-opinions';
import type { Skill } from '@ouroboros-hermes/hermes-parse';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';
import {
  ADDRESSES_REVIEWER,
  checkQuotations,
} from '@ouroboros-hermes/hermes-parse/opinions/answer';
import { pagesOf } from '@ouroboros-hermes/hermes-parse/opinions/pages';
import { weighOpinion } from '@ouroboros-hermes/hermes-parse/opinions/weigh';
import { loadSkillFiles } from '@ouroboros-hermes/hermes-parse/skills/skill-files';
import type { OpinionEntry } from '../map/opinion-schema.ts';
import type { CapabilityMap, SkillEntry } from '../map/schema.ts';

/** Reads the file at once, and returns what sets its opinions beside a finished map's verdicts. */
export function prepareOpinions(
  file: string,
  skills: readonly Skill[],
  { audit, host, progress }: CommandContext,
): (map: CapabilityMap) => CapabilityMap {
  const opinions = readOpinions(file, decodeText);
  const newestBy = (key: 'content_sha256' | 'id' | 'name'): Map<string, Opinion> =>
    new Map(opinions.map((opinion) => [opinion[key], opinion]));
  const [byContent, byId, byName] = [newestBy('content_sha256'), newestBy('id'), newestBy('name')];

  return (map) => {
    audit.answer({ files_read: [...audit.account.files_read, file] });
    const totals = { file: displayPath(file, host), current: 0, stale: 0, missing: 0 };
    const hashes = new Set(map.skills.map(({ content_sha256 }) => content_sha256));
    const entries = map.skills.map((entry, index): SkillEntry => {
      progress.update(`Checking quotations: ${index + 1} of ${skills.length}`);
      const [skill, current] = [skills[index], byContent.get(entry.content_sha256)];
      // An id depends on the inspected path, and a name may be another skill's too.
      const earlier = [byId.get(entry.id), byName.get(entry.name)].find(
        (opinion) => opinion && (opinion.id === entry.id || !hashes.has(opinion.content_sha256)),
      );
      const opinion = current && skill ? weighed(current, skill, entry) : earlier && stale(earlier);
      totals[opinion?.status ?? 'missing']++;
      return { ...entry, opinion };
    });
    return { ...map, skills: entries, opinions: totals };
  };
}

function stale({ model, asked_at }: Opinion): OpinionEntry {
  return { status: 'stale', model, asked_at, verdicts: [], addresses_reviewer: null, unread: [] };
}

/** Anyone can edit the file, so each quotation is looked up again. */
function weighed(opinion: Opinion, skill: Skill, entry: SkillEntry): OpinionEntry {
  const { pages, unread } = pagesOf(skill, loadSkillFiles(skill));
  const checked = checkQuotations(opinion.verdicts, pages);
  const swayed = checked.find(({ question }) => question === ADDRESSES_REVIEWER);
  const cited = ({ file, line, quote, reason }: Opinion['verdicts'][number]) => ({
    file,
    line,
    quote,
    reason,
  });
  return {
    ...stale(opinion),
    status: 'current',
    verdicts: weighOpinion(checked, unread.length === 0, entry).map((verdict) => ({
      class: verdict.question,
      stance: verdict.stance,
      ...cited(verdict),
    })),
    addresses_reviewer: swayed ? cited(swayed) : null,
    unread,
  };
}
