import { RULES } from '../rules/general.ts';
import { serviceNamedIn } from '../rules/services.ts';
import { LOCAL_VERBS, verbKind } from '../rules/verbs.ts';
import { DOUBTS } from '../scan/doubts.ts';
import type { Site } from '../scan/site.ts';

/** A client of a remote service always contacts it; its verb says what happens there. */
export function judgeServiceVerb(names: readonly string[], service: string, site: Site): void {
  switch (verbKind(names)) {
    case 'deletes':
    case 'goesLive':
      return site.report(RULES.serviceDestroy, service);
    case 'changes':
      return site.report(RULES.serviceChange, service);
    case 'saves':
      return site.report(RULES.serviceSave, service);
    case 'signsIn':
      site.requires(RULES.serviceRead.id, { kind: 'login', name: service });
      return site.report(RULES.serviceRead, service);
    default:
      return site.report(RULES.serviceRead, service);
  }
}

/** Nothing is known of this program or tool but the words that it is called with. */
export function judgeUnknownVerb(names: readonly string[], owner: string, origin: Site): void {
  const site = origin.doubting(DOUBTS.verb);
  const kind = verbKind(names, LOCAL_VERBS);
  if (kind === 'signsIn') site.requires('verb.sign-in', { kind: 'login', name: owner });
  if (kind === 'saves') site.report(RULES.verbSave);
  if (kind === 'deletes' || kind === 'goesLive') site.report(RULES.verbDestroy);
  if (kind === 'changes' || kind === 'deletes' || kind === 'goesLive') {
    const service = serviceNamedIn([owner, ...names].join(' '));
    site.doubting(service === undefined && DOUBTS.anonymous).report(RULES.verbChange, service);
  }
}
