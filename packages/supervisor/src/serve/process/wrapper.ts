import { statOf, fileText } from '../../system/files.ts';

/** Tells the gate where Hermes's own bundled plugins are, since it takes their place. */
export const STOCK_PLUGINS = 'OOO_HERMES_PLUGINS';

const SETS_PLUGINS = /\bHERMES_BUNDLED_PLUGINS(?==)/g;
const SHELL_SCRIPT = /^#!\s*(\S*\/(?:env +)?(?:ba|da)?sh\b.*)/;
/** It must fit into one argument. */
const LONGEST_WRAPPER = 100_000;

/**
 * The words that start Hermes. A wrapper such as Nix's sets the variable that loads the gate, so
 * its own text is run, with that one assignment renamed.
 */
export function commandFor(executable: string): [string, ...string[]] {
  const isSmall = (statOf(executable)?.size ?? Infinity) <= LONGEST_WRAPPER;
  const text = isSmall ? fileText(executable) : '';
  const [shell, ...flags] = SHELL_SCRIPT.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  const renamed = text.replace(SETS_PLUGINS, STOCK_PLUGINS);
  return shell && renamed !== text ? [shell, ...flags, '-c', renamed, executable] : [executable];
}
