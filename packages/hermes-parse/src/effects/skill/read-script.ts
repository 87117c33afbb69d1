import { RULES } from '../rules/general.ts';
import type { ScriptLanguage, Site } from '../scan/site.ts';

/** Reads a whole script. One in an unknown language still runs, and may do anything. */
export function readScript(text: string, language: ScriptLanguage | undefined, script: Site): void {
  const site = script.at(1, script.scan.file);
  site.report(RULES.script);
  if (language) site.read(language, text);
  else site.unanalysed('a script in a language that is not read');
}
