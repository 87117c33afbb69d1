import type { Mask } from './mask.ts';

/** The plugin that writes an artifact. */
export interface Author {
  name: string;
  version: string;
  mask: Mask;
}
