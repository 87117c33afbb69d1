import { isOffline } from '../hosts/offline.ts';

export function setup(): void {
  if (!isOffline())
    throw new Error('The hosts are tested with no network. Use: npm run test:hosts -- [FILE]');
}
