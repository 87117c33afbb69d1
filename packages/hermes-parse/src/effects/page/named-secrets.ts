import { matchesOf } from '../../matches.ts';
import { isSecretName } from '../../secrets/index.ts';
import { NOTES } from '../rules/notes.ts';
import type { Site } from '../scan/site.ts';
import { lineFinder } from '../scan/source-map.ts';

const VARIABLE = /(?<![\w<])(?:[A-Z][A-Z\d]*_[A-Z\d_]+\b|(?<=\$\{?)[A-Z]{3,}\b)/g;

/** "When `X_KEY` is not set" says what the skill does without, and `X_AUTH=false` is a switch. */
const HOLDS_NO_SECRET = /^`?\)? is not (?:set|configured)|^=(?:true|false|[01])\b/i;

/** `user:APP_PASSWORD` and `Bearer API_TOKEN` show where a value goes, and name no variable. */
function isStandIn(name: string, before: string): boolean {
  return (
    (/(?:\w:|Bearer |[?&]\w+=|\w[/#])$/.test(before.slice(-30)) && !/env:$/i.test(before)) ||
    (name === 'API_KEY' && !/\$\{?$|export $/.test(before) && !/(?:^|\n)$/.test(before))
  );
}

/** Notes the variables in text that is not code: secrets by their name, others after a `$`. */
export function noteNamedSecrets(text: string, site: Site): void {
  if (!text.includes('_') && !text.includes('$')) return;
  const lineAt = lineFinder(text, site.place.line);
  for (const { 0: name, index } of matchesOf(VARIABLE, text)) {
    const before = text.slice(Math.max(0, index - 80), index);
    if (!isSecretName(name) && !/\$\{?$/.test(before)) continue;
    if (isStandIn(name, before) || name.endsWith('_')) continue;
    if (HOLDS_NO_SECRET.test(text.slice(index + name.length, index + name.length + 24))) continue;
    // The snippet starts at the name or its line, so that it never starts inside a secret.
    const lineStart =
      index < 80 || before.includes('\n')
        ? index - before.length + before.lastIndexOf('\n') + 1
        : index;
    const snippet = text.slice(lineStart, index + 4000).split('\n', 1)[0] ?? '';
    site.at(lineAt(index), snippet).variable(NOTES.namedVariable.id, name);
  }
}
