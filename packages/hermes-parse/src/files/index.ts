export { type DecodedText, decodeText, type TextEncoding } from './decode-text.ts';
export { diskSource } from './disk-source.ts';
export type { DirectoryEntry, EntryKind, FileSource, FileStatus } from './file-source.ts';
export {
  type FileBytes,
  type FileText,
  GuardedReader,
  type ReadOptions,
  type Refusal,
  type RefusalCode,
} from './guarded-reader.ts';
export { memorySource } from './memory-source.ts';
