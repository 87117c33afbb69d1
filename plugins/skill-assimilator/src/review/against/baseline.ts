import { readEarlierMap } from '@ouroboros-hermes/core/output/read-map';
import { decodeText } from '@ouroboros-hermes/hermes-parse/files/decode-text';
import { FILES } from '../../handoff-files.ts';
import { MAP_VERSION } from '../../map/capability-map.ts';
import { isLock, readLock } from '../lock/read-lock.ts';
import { type ReviewSubject, subjectsOf } from '../subjects.ts';
import { comparable } from './comparable.ts';

export interface Baseline {
  file: string;
  subjects: ReviewSubject[];
}

/** Reads a lock, an earlier capability map, or the one in a handoff. */
export function readBaseline(path: string, program: string): Baseline {
  const { file, map: subjects } = readEarlierMap(path, {
    title: 'lock or a capability map',
    version: MAP_VERSION,
    fileName: FILES.map,
    schema: comparable.transform(subjectsOf),
    otherForm: (text, name, fault) =>
      isLock(text, name) ? readLock(text, name, fault) : undefined,
    decode: decodeText,
    advice: `Name a folder that convert wrote, or write a lock with: ${program} catalog PATH --out skills.lock`,
  });
  return { file, subjects };
}
