import { type Opinion, OPINIONS_VERSION, opinionsSchema } from '../formats/opinions.ts';
import type { Decode } from './read-input.ts';
import { readEarlierMap } from './read-map.ts';

/** Reads the file that the runner's `opinion` writes for the assimilator. */
export function readOpinions(path: string, decode: Decode): Opinion[] {
  return readEarlierMap(path, {
    title: 'file of opinions',
    version: OPINIONS_VERSION,
    fileName: 'opinions.json',
    schema: opinionsSchema,
    decode,
    advice: 'To write a new one: ooo-hermes opinion PATH --out FILE',
  }).map.opinions;
}
