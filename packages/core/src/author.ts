import type { Mask } from './text/mask.ts';

/** The plugin that writes an artifact. */
export interface Author {
  name: string;
  version: string;
  mask: Mask;
}
