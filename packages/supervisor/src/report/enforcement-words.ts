import type { SessionReport } from './schema.ts';

type Sandbox = SessionReport['sandbox'];
type Facts = Record<string, string>;

export function backendWords({ backend, abi }: Sandbox): string {
  return backend === 'landlock' ? `Landlock (ABI ${abi}) and seccomp` : (backend ?? 'none');
}

export function fixedFolderWarning({ fixed_folders: fixed }: Sandbox): string | false {
  return (
    fixed.length > 0 &&
    `The agent cannot add, remove or replace an entry directly in ${fixed.join(', ')}, since Landlock would then open the protected paths below. To avoid that, name a narrower workspace with --cwd.`
  );
}

/** For every view of a run. A sandbox with no gaps goes without saying. */
export function sandboxFacts({ sandbox, programs }: SessionReport): Facts {
  return stated({
    Sandbox: sandbox.gaps.length > 0 ? backendWords(sandbox) : '',
    Published: sandbox.published.map((port) => `localhost:${port}`).join(', '),
    'Ended with the run': programs.ended.join('; '),
  });
}

/** Which back end ran, and what it left open on this system. */
export function backendFacts(sandbox: Sandbox): Facts {
  return stated({
    Sandbox: backendWords(sandbox),
    'No bubblewrap': sandbox.passed_over ?? '',
    'Commands could still': sandbox.gaps.join('; '),
  });
}

/** What kept each granted scope within its bounds, and what withheld each that was asked for. */
export function enforcementFacts(report: SessionReport): Facts {
  const { grant, sandbox, denied, network, review } = report;
  const asked = [
    ...report.permissions_used,
    ...denied.flatMap(({ scopes }) => scopes),
    ...network.refused.map(({ scope }) => scope),
    ...sandbox.refused.map(({ reason }) => reason === 'scope_not_granted' && 'network:read'),
    ...(review ? [...review.predicted, ...review.denied] : []),
  ];
  const scopes = (isGranted: boolean, enforcer: string): string =>
    grant.enforcement
      .filter(({ granted, enforced_by }) => granted === isGranted && enforced_by === enforcer)
      .map(({ scope }) => scope)
      .filter((scope) => isGranted || asked.includes(scope))
      .join(', ');
  return stated({
    ...backendFacts(sandbox),
    'Enforced by the system': scopes(true, 'operating_system'),
    'Enforced by the gate': scopes(true, 'gate'),
    'Judged and recorded': scopes(true, 'recorded'),
    'Withheld by the system': scopes(false, 'operating_system'),
    'Withheld by the gate': scopes(false, 'gate'),
    'Withheld where seen': scopes(false, 'recorded'),
  });
}

function stated(facts: Facts): Facts {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== ''));
}
