import { isAmong } from '../../terms/hosts.ts';

// Tells a request that only reads from one that may change something. In doubt, it writes.

/** Bytes of a body that are read to tell. */
export const MOST_INSPECTED = 2 ** 20;

export interface RequestHead {
  host: string;
  method: string;
  /** The path and the query. */
  target: string;
  headers: NodeJS.Dict<string[]>;
}

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** Frameworks take the method, or the path, from these. */
const OVERRIDES =
  /^x[-_](?:http[-_]method|method[-_]override|http[-_]method[-_]override|(?:original|rewrite)[-_]url)$/;
/** Has nothing that a server could resolve to another path. */
const PLAIN_PATH = /^(?:\/(?!\.\.?(?:\/|$))(?:[\w.~@+-]|%20)+)+\/?$/;
const GRAPHQL_PATH = /\/graphql(?:\.json|\/v\d+)?\/?$/;
const GRAPHQL_KEYS = ['query', 'variables', 'operationName', 'extensions'];
const LFS_PATH = /\/info\/lfs\/objects\/batch$/;
const NPM_AUDIT_PATH = /\/-\/npm\/v1\/security\/(?:advisories\/bulk|audits\/quick)$/;
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** APIs that take any call by GET or POST, with the calls that only read. */
const READING_CALLS: [host: string, calls: RegExp, reads: RegExp][] = [
  [
    'slack.com',
    /api|%/i,
    /^\/api\/(?:search\.\w+|[\w.]+\.(?:list|info|history|replies|members|test|get\w*|lookup\w*))$/,
  ],
  // Given an offset, getUpdates drops the earlier ones.
  ['api.telegram.org', /^/, /^\/(?:file\/bot|bot[^/]+\/get(?!Updates)[A-Z]\w+$)/],
];

export function needsBody({ method, target }: RequestHead): boolean {
  const { path } = partsOf(target);
  return (
    ['GET', 'POST'].includes(method) && [GRAPHQL_PATH, LFS_PATH].some((each) => each.test(path))
  );
}

/** Git asks this before it pushes. It changes nothing, but git shows a refusal only here. */
export function announcesPush(target: string): boolean {
  return partsOf(target).query.getAll('service').includes('git-receive-pack');
}

export async function isRead(head: RequestHead, body: Buffer): Promise<boolean> {
  const { host, method, headers } = head;
  const { path, query } = partsOf(head.target);
  const isSafe = SAFE_METHODS.includes(method);
  if (!isSafe && method !== 'POST') return false;
  if (Object.keys(headers).some((name) => OVERRIDES.test(name)) || query.has('_method'))
    return false;
  if (body.length > MOST_INSPECTED || (await holdsMutation(query.getAll('query')))) return false;
  const api = READING_CALLS.find(([name, calls]) => isAmong(host, [name]) && calls.test(path));
  if (api) return api[2].test(path) && !path.includes('..');
  if (isSafe && body.length === 0) return true;
  if (!PLAIN_PATH.test(path)) return false;

  const type = (headers['content-type'] ?? []).join().toLowerCase();
  if (path.endsWith('/git-upload-pack')) return type === 'application/x-git-upload-pack-request';
  if (NPM_AUDIT_PATH.test(path)) return type === 'application/json';
  const text = body.toString();
  // curl sends JSON as a form unless told otherwise, and a server may read it either way.
  const form = new URLSearchParams(text);
  if (type.includes('multipart') || form.has('query') || form.has('_method')) return false;
  if (LFS_PATH.test(path))
    return jsonOf(text)?.operation === 'download' && !stringsIn(text).includes('upload');
  if (!GRAPHQL_PATH.test(path)) return false;
  return type.startsWith('application/graphql') && !type.includes('json')
    ? areQueries([text])
    : isQueryBatch(text);
}

async function isQueryBatch(text: string): Promise<boolean> {
  const batch = [jsonOf(text)].flat();
  // With an id or a hash, the server runs a stored operation in place of the text.
  const isSpelledOut = (each: Json): boolean =>
    Object.keys(each ?? {}).every((key) => GRAPHQL_KEYS.includes(key)) &&
    !/persisted/i.test(JSON.stringify(each?.extensions ?? {}));
  return (
    batch.length > 0 &&
    batch.every(isSpelledOut) &&
    (await areQueries(batch.map((each) => each?.query))) &&
    // Of a key that is given twice, the server may take the other value.
    !(await holdsMutation(stringsIn(text)))
  );
}

async function areQueries(documents: readonly unknown[]): Promise<boolean> {
  const operations = await Promise.all(documents.map(operationsOf));
  return operations.every((kinds) => kinds.length > 0 && kinds.every((kind) => kind === 'query'));
}

async function holdsMutation(texts: readonly string[]): Promise<boolean> {
  const suspects = texts.filter((text) => text.includes('mutation'));
  return (await Promise.all(suspects.map(operationsOf))).flat().includes('mutation');
}

/** None, where it is not GraphQL. */
async function operationsOf(document: unknown): Promise<string[]> {
  if (typeof document !== 'string') return [];
  const { parse } = await import('graphql/language/parser.js');
  try {
    return parse(document, { noLocation: true }).definitions.flatMap((each) =>
      'operation' in each ? each.operation : [],
    );
  } catch {
    return [];
  }
}

type Json = Record<string, unknown> | null | undefined;

function jsonOf(text: string): Json {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Of a text that is known to be JSON. */
function stringsIn(json: string): string[] {
  return (json.match(JSON_STRING) ?? []).map((literal) => JSON.parse(literal) as string);
}

function partsOf(target: string): { path: string; query: URLSearchParams } {
  const [path = '', ...query] = target.split('?');
  return { path, query: new URLSearchParams(query.join('?').replaceAll(';', '&')) };
}
