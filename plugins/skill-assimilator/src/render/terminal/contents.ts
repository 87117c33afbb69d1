import type { ViewBlock } from '@ouroboros-hermes/core';
import type { CapabilityMap } from '../../map/schema.ts';
import { onlySubjectOf, isPlugin } from '../../map/wording.ts';
import { evidenceView } from './evidence.ts';
import { overview } from './overview.ts';

/** The evidence for one skill or plugin, else a table of all. Skills alone load no more views. */
export async function contentsView(
  map: CapabilityMap,
  place: string,
  all: boolean,
): Promise<() => ViewBlock[]> {
  const only = onlySubjectOf(map);
  if (only && !isPlugin(only)) return () => evidenceView(only, map, all);
  if (map.plugins.length + map.settings.length === 0) return () => overview(map, place);
  const { pluginEvidence, surfacesOverview } = await import('./surfaces.ts');
  if (only) return () => pluginEvidence(only, map, all);
  return () => [...overview(map, place), ...surfacesOverview(map, all)];
}
