import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Host } from '@ouroboros-hermes/core/host/host';
import { maskedCopy, printBy } from '@ouroboros-hermes/core/text/json';
import { remembering } from '@ouroboros-hermes/core/text/mask';
import { printable } from '@ouroboros-hermes/core/text/printable';
import { maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { withoutLiteralSecrets } from '@ouroboros-hermes/hermes-parse/skills/frontmatter/mask-frontmatter';
import type { Remember } from '@ouroboros-hermes/hermes-parse/skills/read-skill-text';
import type { JsonObject } from '@ouroboros-hermes/hermes-parse/syntax/yaml/node';
import { Store } from './store.ts';

/** Undefined where the state folder cannot hold one. */
export function openCache({ stateDir }: Host): Store | undefined {
  const cache = Store.open(join(stateDir, 'cache'), buildName());
  process.once('exit', () => cache?.trim());
  return cache;
}

/** Every file of the bundle but its entries is named after its content. */
function buildName(): string {
  const bundle = new URL('.', import.meta.url);
  const entries = ['cli.js', 'analyst.js'].map((name) =>
    readFileSync(new URL(name, bundle), 'utf8'),
  );
  return [process.version, ...readdirSync(bundle), ...entries].join('\n');
}

/** A scan needs frontmatter as it was written, so any that holds a secret is parsed every time. */
export function rememberFrontmatter(cache: Store): Remember {
  const mask = remembering(maskSecrets);
  return <Value>(key: string, compute: () => Value): Value => {
    const stored = cache.get(key);
    if (stored !== undefined) return JSON.parse(stored.toString()) as Value;
    const value = compute();
    const text = JSON.stringify(value);
    const masked = maskedCopy(withoutLiteralSecrets(JSON.parse(text) as JsonObject), mask);
    if (JSON.stringify(masked) === text) cache.set(key, printable(text));
    return value;
  };
}

/**
 * To print a skill as JSON takes longer than to read its files.
 * @param key Stands for the fields that the entry shares with `analysed`.
 */
export function rememberPrinting(cache: Store, key: string, entry: object, analysed: object): void {
  printBy(entry, (print) => {
    const known = analysed as Record<string, unknown>;
    // By descriptor, so that what is parsed on demand stays unparsed.
    const others = Object.entries(Object.getOwnPropertyDescriptors(entry)).map(([name, field]) =>
      name in known && (field.get || field.value === known[name])
        ? name
        : { [name]: field.value as unknown },
    );
    const whole = key + JSON.stringify(others);
    const stored = cache.get(whole);
    if (stored) return stored;
    const text = print();
    cache.set(whole, text);
    return text;
  });
}
