import type { PluginEntry } from '../map/schema.ts';
import { registeredBy, registeredName } from '../map/surface-wording.ts';
import { boundsOf, type Brief, listed, quote } from './brief.ts';
import { FILES } from '../handoff-files.ts';

/** A plugin is code for Hermes, not steps for an agent, so without a goal the task is to port it. */
export function pluginBriefOf(
  plugin: PluginEntry,
  origin: { folder: string; goal: string | undefined },
): Brief {
  const about = `the Hermes plugin "${quote(plugin.name, 80)}"`;
  const purpose = plugin.description ? `: ${quote(plugin.description)}` : '.';
  const offers = registeredBy(plugin).map(
    ([kind, all]) => `${kind}: ${listed(all.map(registeredName))}`,
  );
  const targets = plugin.monkey_patches.map(({ target }) => target);
  return {
    task: origin.goal ?? `Build an Ouroboros plugin that does the job of ${about}${purpose}`,
    background: [
      ...(origin.goal === undefined ? [] : [`Work from ${about}${purpose}`]),
      `Its code is in ${FILES.source}/ in the handoff folder, copied from ${quote(origin.folder)}. Read it first.`,
    ],
    stepsTitle: 'What it gives Hermes:',
    steps: offers,
    bounds: [
      ...boundsOf(plugin),
      "Do not import, run or install the plugin's code, and change nothing in a Hermes home.",
      ...(targets.length > 0
        ? [`It patches Hermes itself, at ${listed(targets)}. Do not carry that over.`]
        : []),
    ],
    limits: [],
    checks:
      origin.goal === undefined
        ? offers.map(
            (offer) => `Each has a counterpart, or a stated reason for having none (${offer}).`,
          )
        : [],
  };
}
