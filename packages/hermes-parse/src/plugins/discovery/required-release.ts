import { compareVersions, parseVersion } from '../../home/releases.ts';

const ORDERS: Record<string, number[]> = {
  '>=': [0, 1],
  '<=': [-1, 0],
  '==': [0],
  '!=': [-1, 1],
  '>': [1],
  '<': [-1],
};

/** Whether a version meets a manifest's `requires_hermes`. Hermes passes over a clause that it cannot read. */
export function meetsRequirement(version: string, requirement: string): boolean {
  return requirement.split(',').every((clause) => {
    const [, operator = '>=', written = ''] =
      /^(?:([<>=!]=|[<>]) *)?(.*)$/s.exec(clause.trim()) ?? [];
    const wanted = /^v?\d+$/.test(written) ? `${written}.0` : written;
    if (!parseVersion(wanted)) return true;
    return ORDERS[operator]?.includes(Math.sign(compareVersions(version, wanted)));
  });
}
