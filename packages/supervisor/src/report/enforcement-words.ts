import type { SessionReport } from './schema.ts';

type Sandbox = SessionReport['sandbox'];

export function backendWords({ backend, abi }: Sandbox): string {
  return backend === 'landlock' ? `Landlock (ABI ${abi}) and seccomp` : (backend ?? 'none');
}

/** What a user who knows only the best back end would not expect. */
export function sandboxCaveats(sandbox: Sandbox): string[] {
  const { passed_over: problem, gaps, fixed_folders: fixed } = sandbox;
  return [
    gaps.length > 0 &&
      `${backendWords(sandbox)} hold commands' files, network and signals, as bubblewrap cannot start (${problem}). Commands have no /tmp, and can still ${gaps.join('; ')}.`,
    fixed.length > 0 &&
      `Commands cannot add, remove or replace an entry directly in ${fixed.join(', ')}, since Landlock would then open the protected paths below. To avoid that, name a narrower workspace with --cwd.`,
  ].filter((caveat) => caveat !== false);
}

/** For every view of a run. */
export function sandboxFacts({ sandbox, programs }: SessionReport): Record<string, string> {
  const published = sandbox.published.map((port) => `localhost:${port}`);
  return {
    ...(published.length > 0 && { Published: published.join(', ') }),
    ...(programs.ended.length > 0 && { 'Ended with the run': programs.ended.join('; ') }),
  };
}

/** What kept each granted scope within its bounds, and what withheld each of the others. */
export function enforcementFacts({ grant, sandbox }: SessionReport): Record<string, string> {
  const scopes = (isGranted: boolean, enforcer: string): string =>
    grant.enforcement
      .filter(({ granted, enforced_by }) => granted === isGranted && enforced_by === enforcer)
      .map(({ scope }) => scope)
      .join(', ');
  const facts = {
    Sandbox: backendWords(sandbox),
    'Granted, system-bound': scopes(true, 'operating_system'),
    'Granted, gate-bound': scopes(true, 'gate'),
    'Granted, only judged': scopes(true, 'recorded'),
    'Withheld by the system': scopes(false, 'operating_system'),
    'Withheld by the gate': scopes(false, 'gate'),
    'Withheld where seen': scopes(false, 'recorded'),
  };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== ''));
}
