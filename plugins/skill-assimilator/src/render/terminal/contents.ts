import { view, type ViewBlock } from '@ouroboros-hermes/core/terminal/view';
import { type Filter, filtered, isRiskClass } from '../../map/filters.ts';
import type { Attention, CapabilityMap } from '../../map/schema.ts';
import { onlySubjectOf, isPlugin } from '../../map/wording.ts';
import { attentionView } from './attention.ts';
import { evidenceView } from './evidence.ts';
import { skillTable, title, totals } from './overview.ts';

/** The evidence for one skill or plugin, else a list of all that is asked for. */
export async function contentsView(
  map: CapabilityMap,
  place: string,
  { all, show }: { all: boolean; show: readonly Filter[] },
): Promise<() => ViewBlock[]> {
  const only = onlySubjectOf(map);
  if (only && !isPlugin(only)) return () => evidenceView(only, map, all);
  const { pluginEvidence, surfacesOverview, contestedCommands } = await import('./surfaces.ts');
  if (only) return () => pluginEvidence(only, map, all);
  return () => {
    const shown = filtered(map, show);
    const amount = shown.skills.length + shown.plugins.length + shown.settings.length;
    return [
      title(map, place),
      ...totals(map),
      ...(show.length > 0
        ? [view.line(), view.paragraph(`--show ${show.join(',')}: ${amount} found`)]
        : []),
      ...(shown.attention.length > 0
        ? [view.line(), ...attentionView(withEvidenceOf(show, shown), map.attention, 'fold')]
        : []),
      ...skillTable(shown.skills),
      ...surfacesOverview(shown),
      ...(show.length > 0 ? [] : contestedCommands(map)),
    ];
  };
}

/** Asked for a class, each entry cites that, and not its gravest concern. */
function withEvidenceOf(show: readonly Filter[], shown: CapabilityMap): Attention[] {
  // Reading `findings` parses all of a skill's evidence.
  if (!show.some(isRiskClass)) return shown.attention;
  const subjects = new Map([...shown.skills, ...shown.plugins].map((each) => [each.id, each]));
  return shown.attention.map((entry) => {
    const findings = entry.kind === 'setting' ? [] : subjects.get(entry.id)?.findings;
    const asked = findings?.find((finding) => show.includes(finding.class));
    return asked ? { ...entry, evidence: asked } : entry;
  });
}
