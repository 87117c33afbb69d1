import { homedir } from 'node:os';
import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { Masker } from '../../policy/secrets/masker.ts';
import { secretsAtHand } from '../../policy/secrets/stored-credentials.ts';
import type { SessionState } from '../../session/state.ts';

/** Knows as many of the newest launch's secrets as can be had without its supervisor. */
export function maskerAtHand({ launches }: SessionState): Masker {
  const masker = new Masker();
  const launch = launches.at(-1);
  const home = launch?.latest.hermes_identified?.home;
  // Until Hermes has named its home, no agent has run.
  if (!launch || home === undefined) return masker;
  masker.learn(
    secretsAtHand({
      ambient: process.env,
      secrets: launch.start.secrets,
      settings: { home: splitHome(home).root },
      trust: { userHome: homedir() },
    }),
  );
  return masker;
}
