import { join } from 'node:path';
import { GuardedReader } from '@ouroboros-hermes/hermes-parse/files/guarded-reader';
import { parseDotenv } from '@ouroboros-hermes/hermes-parse/home/dotenv';
import { defaultHermesHome, listProfiles } from '@ouroboros-hermes/hermes-parse/home/hermes-home';
import { secretsIn } from '../configuration.ts';
import { holdsSecret, mayHoldSecret } from './holds-secret.ts';
import type { LaunchPlan } from '../../terms/plan.ts';
import { secretNames } from '../../terms/secrets.ts';
import { bytesOf, fileText } from '../../system/files.ts';

// Credentials are read only so that they can be masked.

/** The tokens in a home's `auth.json`, by where they stand in it. */
export function storedCredentials(home: string): Map<string, string> {
  try {
    return secretsIn(JSON.parse(fileText(join(home, 'auth.json'))), ['auth.json']);
  } catch {
    return new Map();
  }
}

interface Sources extends Pick<LaunchPlan, 'ambient' | 'secrets'> {
  settings: Pick<LaunchPlan['settings'], 'home'>;
  trust: Pick<LaunchPlan['trust'], 'userHome'>;
}

/** The secrets that can be known before Hermes has started and said which it holds. */
export function secretsAtHand({ ambient, secrets, settings, trust }: Sources): string[] {
  const root = settings.home ?? defaultHermesHome({ env: ambient, userHome: trust.userHome });
  const homes = listProfiles(new GuardedReader(root), root).map(({ folder }) => folder);
  const written = homes.flatMap((home) => [
    ...parseDotenv(bytesOf(join(home, '.env')) ?? Buffer.of(), ambient),
  ]);
  const valuesOf = (
    variables: [string, string | undefined][],
    isSecret: typeof holdsSecret,
  ): string[] =>
    variables.flatMap(([name, value = '']) =>
      secretNames(secrets).includes(name) || isSecret(name, value) ? value : [],
    );
  return [
    ...valuesOf(Object.entries(ambient), holdsSecret),
    ...valuesOf(written, mayHoldSecret),
    ...homes.flatMap((home) => [...storedCredentials(home).values()]),
  ];
}
