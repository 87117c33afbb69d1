import type { IncomingMessage, ServerResponse } from 'node:http';
import { pipeline, Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { MASK } from '@ouroboros-hermes/hermes-parse/secrets/mask';
import { SHORTEST_MASKED } from '../../terms/secrets.ts';
import { answer, headersOf, mapValues } from './relay.ts';
import { ignore } from './streams.ts';

// Texts here hold one byte in each character, as Node's headers do.

/** A shorter run of base64 would turn up by chance. */
const SHORTEST_BASE64 = 8;

const DECODERS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

/** Masks secrets in what a server sends back. A mask is as long as what it hides, so lengths hold. */
export class Echoes {
  readonly #spellings: string[];
  readonly #pattern: RegExp;

  constructor(values: readonly string[]) {
    const spellings = values.filter((value) => value.length >= SHORTEST_MASKED).flatMap(spell);
    this.#spellings = [...new Set(spellings)].sort((a, b) => b.length - a.length);
    const escaped = this.#spellings.map((each) => each.replace(/\W/g, '\\$&'));
    this.#pattern = new RegExp(escaped.join('|') || '(?!)', 'g');
  }

  readonly mask = (text: string): string => text.replace(this.#pattern, cover);

  /** Holds back only an ending that may be the start of a secret, so that event streams flow. */
  stream(): Transform {
    let held = '';
    return new Transform({
      transform: (chunk: Buffer, _encoding, done) => {
        const text = held + chunk.toString('latin1');
        let cut = this.#undecidedFrom(text, 0);
        for (const { index, 0: found } of text.matchAll(this.#pattern)) {
          if (index < cut && index + found.length > cut)
            cut = this.#undecidedFrom(text, index + found.length);
        }
        held = text.slice(cut);
        done(null, Buffer.from(this.mask(text.slice(0, cut)), 'latin1'));
      },
      flush: (done) => done(null, Buffer.from(this.mask(held), 'latin1')),
    });
  }

  /** Passes an answer on, decoded if it came compressed. */
  readonly passOn = (reply: IncomingMessage, response: ServerResponse): void => {
    const { statusCode = 502, statusMessage = '', headers } = reply;
    const hasBody =
      response.req.method !== 'HEAD' &&
      ![204, 304].includes(statusCode) &&
      headers['content-length'] !== '0';
    const decoders = hasBody ? decodersFor(reply) : [];
    const outdated = decoders.length > 0 ? ['content-encoding', 'content-length'] : [];
    const kept = Object.entries(headersOf(reply, 'transfer-encoding', ...outdated)).filter(
      ([name]) => this.mask(name) === name,
    );
    const masked = mapValues(Object.fromEntries(kept), this.mask);
    answer(response, statusCode, this.mask(statusMessage), masked);
    pipeline([reply, ...decoders, this.stream(), response], ignore);
  };

  #undecidedFrom(text: string, from: number): number {
    const longest = this.#spellings[0]?.length ?? 0;
    for (let at = Math.max(from, text.length - longest + 1); at < text.length; at++) {
      const ending = text.slice(at);
      if (this.#spellings.some((each) => each !== ending && each.startsWith(ending))) return at;
    }
    return text.length;
  }
}

export function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}

function cover({ length }: string): string {
  return MASK.padEnd(length, '*').slice(0, length);
}

function spell(value: string): string[] {
  const bytes = Buffer.from(value);
  // Most servers read a header as Latin-1.
  const texts = [bytes.toString(), bytes.toString('latin1')].flatMap((text) => {
    const json = JSON.stringify(text).slice(1, -1);
    return [text, json, json.replaceAll('/', '\\/'), encodeURIComponent(text)];
  });
  // Inside a longer text, a value can start at any of three places in base64's groups.
  const encoded = [0, 1, 2].flatMap((offset) =>
    (['base64', 'base64url'] as const).map((encoding) =>
      Buffer.concat([Buffer.alloc(offset), bytes])
        .toString(encoding)
        .slice(Math.ceil((offset * 4) / 3), Math.floor(((offset + bytes.length) * 4) / 3)),
    ),
  );
  return [...texts.map(asBytes), ...encoded.filter(({ length }) => length >= SHORTEST_BASE64)];
}

function decodersFor({ headers }: IncomingMessage): Transform[] {
  const codings = `${headers['content-encoding'] ?? ''},${headers['transfer-encoding'] ?? ''}`;
  return (codings.toLowerCase().match(/[^\s,]+/g) ?? [])
    .filter((coding) => coding !== 'identity' && coding !== 'chunked')
    .reverse()
    .map((coding) => {
      const decoder = DECODERS.get(coding);
      if (decoder) return decoder();
      throw new Error(
        'Ouroboros withheld the answer: it can mask secrets only in gzip, deflate, br or plain text',
      );
    });
}
