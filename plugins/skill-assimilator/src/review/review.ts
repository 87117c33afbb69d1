import { realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { CommandContext } from '@ouroboros-hermes/core';
import { conditionsOf } from '@ouroboros-hermes/core/command/review';
import { CommandError } from '@ouroboros-hermes/core/errors';
import { displayPath } from '@ouroboros-hermes/core/host/host';
import type { CapabilityMap } from '../map/schema.ts';
import { readBaseline } from './against/baseline.ts';
import { compare } from './against/compare.ts';
import { restoredDefaults } from './against/restored-defaults.ts';
import { CONDITIONS } from './conditions.ts';
import { judge } from './judge.ts';
import type { ReviewOptions } from './options.ts';
import type { Review } from '../map/review-schema.ts';
import { storedSubjects } from './subjects.ts';
import { readWaivers, suggestWaivers } from './waivers/waiver-file.ts';
import { assessWaivers } from './waivers/waivers.ts';

/**
 * Gives the map its `review`.
 * @param isNarrowed One skill or plugin was picked out of a larger tree.
 */
export type Reviewer = (map: CapabilityMap, isNarrowed: boolean) => CapabilityMap;

/** Reads the review's inputs at once, so that a mistake in them does not wait for a long scan. */
export function prepareReview(options: ReviewOptions, context: CommandContext): Reviewer {
  const failOn = conditionsOf(options, CONDITIONS);
  const baseline =
    options.against === undefined ? undefined : readBaseline(options.against, context.program);
  const written = options.waivers === undefined ? [] : readWaivers(options.waivers);

  return (surveyed, isNarrowed) => {
    const restored = isNarrowed
      ? []
      : restoredDefaults(baseline?.subjects ?? [], surveyed.settings);
    const map = { ...surveyed, settings: [...surveyed.settings, ...restored] };
    const { audit, plugin, host } = context;
    const inputs = [baseline?.file, options.waivers].filter((file) => file !== undefined);
    audit.answer({ files_read: [...audit.account.files_read, ...inputs] });
    if (options.waivers !== undefined) assertIndependent(options.waivers, map);

    const subjects = storedSubjects(map, plugin.mask);
    const isWhole = !isNarrowed && map.kind !== 'skill' && map.kind !== 'plugin';
    const against = baseline && {
      file: displayPath(baseline.file, host),
      ...compare(baseline.subjects, subjects, isWhole),
    };
    // The real clock: SOURCE_DATE_EPOCH must not keep a waiver alive.
    const waivers = assessWaivers(written, subjects, new Date().toISOString().slice(0, 10));
    const changes = against?.changes ?? [];
    const verdict = judge(failOn, { subjects, changes, waivers, diagnostics: map.diagnostics });
    const review: Review = {
      ...verdict,
      fail_on: failOn,
      waivers,
      suggested_waivers:
        verdict.failures.length > 0
          ? suggestWaivers(verdict.failures, options.waivers === undefined)
          : null,
      against: against ?? null,
    };
    return { ...map, review };
  };
}

/** Whoever can change a skill must not be able to change its waivers. */
function assertIndependent(file: string, { source, skills, plugins }: CapabilityMap): void {
  const places = [realpathSync(file), join(realpathSync(dirname(file)), basename(file))];
  const around = [...skills, ...plugins].find(({ path, files }) => {
    if (files.length === 0) return false;
    const folder = `${realpathSync(resolve(source.path, path))}/`;
    return places.some((place) => place.startsWith(folder));
  });
  if (!around) return;
  throw new CommandError(
    'waivers_inside_subject',
    `${file} is inside ${around.id}, which is being inspected and cannot waive itself. Keep waivers outside it.`,
  );
}
