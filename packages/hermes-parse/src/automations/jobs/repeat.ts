import type { HermesRelease } from '../../home/releases.ts';
import { isObject, isSet } from '../../syntax/json/json-values.ts';
import type { JsonObject } from '../../syntax/yaml/node.ts';
import type { Automation } from '../automation.ts';

export function readRepeat({ repeat }: JsonObject, { has }: HermesRelease): Automation['repeat'] {
  const { times, completed } = isObject(repeat) ? repeat : {};
  const mended = Math.max(0, Math.trunc(Number(completed))) || 0;
  return {
    ...(typeof times === 'number' && times > 0 ? { times } : {}),
    completed: has.mendedStores ? mended : typeof completed === 'number' ? completed : 0,
  };
}

/** Hermes raises an error when it counts a run against such a `repeat`. */
export function hasBrokenRepeat({ repeat }: JsonObject, { has }: HermesRelease): boolean {
  if (!isSet(repeat)) return false;
  if (!isObject(repeat)) return true;
  const { times = null, completed = 0 } = repeat;
  const isCountable = has.mendedStores || typeof completed === 'number';
  return (times !== null && typeof times !== 'number') || !isCountable;
}
