import { homedir } from 'node:os';
import type { Environment } from '@ouroboros-hermes/core/host/environment';
import { splitHome } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { Masker } from '../../policy/secrets/masker.ts';
import { secretsAtHand } from '../../policy/secrets/stored-credentials.ts';
import type { SessionState } from '../../session/state.ts';

/** What a supervisor knows of its launch, and the log must not. */
export interface Knowledge {
  masker: Masker;
  ambient: Environment;
}

/** As much of that as another process can make out. */
export function knowledgeAtHand(
  { launches }: SessionState,
  ambient: Environment = process.env,
): Knowledge {
  const masker = new Masker();
  const launch = launches.at(-1);
  const home = launch?.latest.hermes_identified?.home;
  // Until Hermes has named its home, no agent has run.
  if (launch && home !== undefined) {
    const settings = { home: splitHome(home).root };
    masker.learn(
      secretsAtHand({
        ambient,
        secrets: launch.start.secrets,
        settings,
        trust: { userHome: homedir() },
      }),
    );
  }
  return { masker, ambient };
}
