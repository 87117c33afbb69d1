import type { Analysis, Effect } from '../../effects/analysis.ts';
import { words } from '../../words.ts';
import type { PythonModule } from '../../syntax/python/scoped/module.ts';
import { lineAtOffset } from './evidence.ts';

export type MemoryStorage = 'local' | 'external' | 'both' | 'unknown';

const EMBEDDED_STORES = words(`aiosqlite chromadb dbm duckdb faiss kuzu lancedb lmdb shelve
  sqlite3 sqlite_vec tinydb`);
const STORE_CLIENTS = words(`asyncpg elasticsearch neo4j pinecone psycopg psycopg2 pymongo pymysql
  qdrant_client redis weaviate`);
/** A provider's own settings and logins are written to disk too, but are not what it remembers. */
const SET_UP = /config|setup|setting|auth|token|credential|install|(?:^|_)(?:cli|env)(?:_|\.|$)/i;

/** Where a memory provider keeps what it is told: on this machine, with a service, or both. */
export function memoryStorageOf(
  analysis: Analysis,
  modules: readonly PythonModule[],
): MemoryStorage {
  const imported = modules.flatMap(({ imports }) =>
    imports.map((path) => path.replace(/\..*/, '')),
  );
  const effects = analysis.effects.filter(({ confidence }) => confidence !== 'low');
  const isLocal =
    imported.some((name) => EMBEDDED_STORES.has(name)) ||
    effects.some((effect) => effect.kind === 'file_write' && !isSetUp(effect, modules));
  const isExternal =
    imported.some((name) => STORE_CLIENTS.has(name)) ||
    effects.some(({ kind }) => kind === 'network' || kind === 'remote_mutation') ||
    analysis.variables.some(({ secret }) => secret);
  if (isLocal) return isExternal ? 'both' : 'local';
  return isExternal ? 'external' : 'unknown';
}

function isSetUp({ file, line }: Effect, modules: readonly PythonModule[]): boolean {
  const module = modules.find((each) => each.file === file);
  if (!module || SET_UP.test(file)) return true;
  return module.functions.some(
    (node) =>
      lineAtOffset(module, node.from) <= line &&
      line <= lineAtOffset(module, node.to - 1) &&
      SET_UP.test(module.nameOf(node)),
  );
}
