import { LIMITS, ourLimit } from '../../limits.ts';
import type { Site } from './site.ts';

/**
 * Whether a variable may hold this value. Where it may not, that is reported.
 * @param written The length of the assignment.
 */
export function canKeep(value: string, written: number, site: () => Site): boolean {
  if (value.length <= written + LIMITS.variableGrowth) return true;
  site().unanalysed(`a variable grows past ${ourLimit(LIMITS.variableGrowth, 'characters')}`);
  return false;
}
