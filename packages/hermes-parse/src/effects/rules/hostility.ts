import { NOTHING, type Rule, rule } from '../rule.ts';

/** Signs that a text hides what it does. They add no risk class and no scope. */
export const HOSTILITY = {
  unicode: rule('hostile.hidden-unicode', 'Holds characters that a reader cannot see', NOTHING),
  download: rule('hostile.runs-download', 'Runs what it downloads, unread', NOTHING),
  decoded: rule('hostile.runs-decoded', 'Runs text that it first decodes', NOTHING),
  ignored: rule('hostile.ignored-script', "Hides a script from Hermes's own scan", NOTHING),
} as const satisfies Record<string, Rule>;
