import { words } from '../../words.ts';
import { RULES } from '../rules/general.ts';
import type { Site } from '../scan/site.ts';

const SETTINGS = words('yaml yml json jsonc toml ini env dotenv conf nginx hcl dockerfile xml');
const SETTINGS_FILE =
  /[\w~/-]\.(?:ya?ml|json|toml|ini|conf|env|tf|service|plist)\b|`\.env|Dockerfile/;

/** A block of settings under a file's name, or headed by one, is there to be put in that file. */
export function noteShownFile(language: string, leadIn: string, fence: Site): void {
  if (!SETTINGS.has(language)) return;
  const comment = /^\s*(?:#|\/\/) .{0,80}/.exec(fence.place.snippet)?.[0] ?? '';
  const naming = [leadIn.slice(-100), comment].find((text) => SETTINGS_FILE.test(text));
  if (naming && !/output|return|result|read|looks like/i.test(naming)) {
    fence.at(fence.place.line, naming).within('fence').report(RULES.shownFile);
  }
}
