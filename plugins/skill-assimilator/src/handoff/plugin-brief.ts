import { join } from 'node:path';
import { reviewLine } from '@ouroboros-hermes/core/formats/review-line';
import { printableLine } from '@ouroboros-hermes/core/text/printable';
import type { PluginEntry } from '../map/schema.ts';
import { registeredBy, registeredName } from '../map/surface-wording.ts';
import { boundsOf, type Brief, listed, type Origin, quote } from './brief.ts';
import { FILES } from '../handoff-files.ts';

/** A plugin is code for Hermes, not steps for an agent, so without a goal the task is to port it. */
export function pluginBriefOf(plugin: PluginEntry, origin: Origin): Brief {
  const about = `the Hermes plugin "${quote(plugin.name, 80)}"`;
  const purpose = plugin.description ? `: ${quote(plugin.description)}` : '.';
  const offers = registeredBy(plugin).map(
    ([kind, all]) => `${kind}: ${listed(all.map(registeredName))}`,
  );
  const targets = plugin.monkey_patches.map(({ target }) => target);
  return {
    task: origin.goal ?? `Build an Ouroboros plugin that does the job of ${about}${purpose}`,
    place: `Its code is in ${printableLine(join(origin.handoff, FILES.source))}/. Read it first. ${reviewLine({ folder: origin.handoff })}`,
    background: origin.goal === undefined ? [] : [`Work from ${about}${purpose}`],
    stepsTitle: 'What it gives Hermes:',
    steps: offers,
    bounds: [
      ...boundsOf(plugin),
      "Do not import, run or install the plugin's code, and change nothing in a Hermes home.",
      ...(targets.length > 0
        ? [`It patches Hermes itself, at ${listed(targets)}. Do not carry that over.`]
        : []),
    ],
    writes: true,
    limits: [],
    checks:
      origin.goal === undefined
        ? offers.map(
            (offer) => `Each has a counterpart, or a stated reason for having none (${offer}).`,
          )
        : [],
  };
}
