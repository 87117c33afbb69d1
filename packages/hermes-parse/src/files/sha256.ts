import * as crypto from 'node:crypto';

export function sha256(content: Uint8Array | string): string {
  // From Node 20.12, and twice as fast for a short text.
  if (typeof crypto.hash === 'function') return crypto.hash('sha256', content);
  return crypto.createHash('sha256').update(content).digest('hex');
}
