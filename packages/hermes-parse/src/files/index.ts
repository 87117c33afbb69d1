export { diskSource } from './disk-source.ts';
export type { DirectoryEntry, FileSource, FileStatus } from './file-source.ts';
export { memorySource } from './memory-source.ts';
