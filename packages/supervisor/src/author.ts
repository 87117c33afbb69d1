import type { Author } from '@ouroboros-hermes/core';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import manifest from '../package.json' with { type: 'json' };

export const RUNNER: Author = {
  name: 'hermes-agent-runner',
  version: manifest.version,
  mask: maskSecrets,
};

export const NAMESPACE = 'hermes';
