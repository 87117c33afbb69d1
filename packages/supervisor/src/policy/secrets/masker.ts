import { unescape } from 'node:querystring';
import { MASK, maskSecrets } from '@ouroboros-hermes/hermes-parse/secrets/mask';

/** Shorter values, such as `api_key: ollama`, are words that the text uses for other things. */
const SHORTEST_SECRET = 8;
/** A local database's `postgres`. Masked for the model, it would vanish from the code as well. */
const COMMON_WORD = /^[A-Za-z][a-z]{0,11}$/;

/** Masks the secrets that this session is known to hold, and whatever looks like one. */
export class Masker {
  #known: string[] = [];
  readonly #named = new Set<string>();

  learn(values: Iterable<string>, shortest = SHORTEST_SECRET): void {
    const spellings = [...values]
      .flatMap((value) => [value, ...value.split(/\r?\n/), ...passwordIn(value)])
      .filter((value) => value.length >= shortest)
      .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), urlEncoded(value)]);
    if (shortest < SHORTEST_SECRET) for (const each of spellings) this.#named.add(each);
    // Longest first, so that a secret which holds another leaves nothing of itself behind.
    this.#known = [...new Set([...this.#known, ...spellings])].sort((a, b) => b.length - a.length);
  }

  /** The spellings that a model must not see, longest first. */
  keptFromModel(): string[] {
    return this.#known.filter((secret) => this.#named.has(secret) || !COMMON_WORD.test(secret));
  }

  text(text: string): string {
    return maskSecrets(this.#known.reduce((rest, secret) => rest.replaceAll(secret, MASK), text));
  }

  /** Masks every string in a JSON value. */
  deep<Value>(value: Value): Value {
    return JSON.parse(JSON.stringify(value), (_key, item: unknown) =>
      typeof item === 'string' ? this.text(item) : item,
    ) as Value;
  }
}

function passwordIn(url: string): string[] {
  return URL.canParse(url) ? [unescape(new URL(url).password)] : [];
}

function urlEncoded(value: string): string {
  // The round trip replaces lone surrogates, which cannot be encoded.
  return encodeURIComponent(Buffer.from(value).toString());
}
