import { expect, test } from 'vitest';
import { isRead, MOST_INSPECTED, needsBody } from './access.ts';

const JSON_TYPE = { 'content-type': ['application/json'] };
const FORM = { 'content-type': ['application/x-www-form-urlencoded'] };
const FETCH = { 'content-type': ['application/x-git-upload-pack-request'] };

type Case = [line: string, body?: unknown, headers?: NodeJS.Dict<string[]>];

function reads([line, body = '', headers = JSON_TYPE]: Case): Promise<boolean> {
  const [, method = '', host = '', target = ''] = /^(\S+) ([^/]*)(.*)/.exec(line)!;
  const head = { host: host || 'api.test', method, target, headers };
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  return isRead(head, Buffer.from(needsBody(head) ? text : ''));
}

test.each<Case>([
  ['GET /items?query=mutation+rates'],
  ['HEAD /items'],
  ['POST /o/r.git/git-upload-pack', '0000', FETCH],
  ['POST /o/r.git/info/lfs/objects/batch', { operation: 'download' }],
  ['POST /-/npm/v1/security/advisories/bulk'],
  ['POST /graphql', { query: '{ viewer { login } }' }],
  ['POST /graphql', { query: '{ viewer { login } }' }, FORM],
  ['POST /graphql', '{ a }', { 'content-type': ['application/graphql'] }],
  ['POST /graphql', [{ query: 'query A { a }' }, { query: '{ b }', variables: { query: 'c' } }]],
  ['POST /api/graphql', { query: '# mutation {\n{ mutation(a: "mutation { b }") }' }],
  ['GET /graphql?query={a}'],
  ['POST slack.com/api/conversations.history'],
  ['GET api.telegram.org/bot1/getMe'],
])('%s %j reads', async (...request) => {
  expect(await reads(request)).toBe(true);
});

test.each<Case>([
  ['POST /items'],
  ['DELETE /graphql', { query: '{ a }' }],
  ['TRACE /items'],
  ['GET /items', '', { 'x-http-method-override': ['DELETE'] }],
  ['GET /items', '', { 'x-http-method': ['DELETE'] }],
  ['GET /items', '', { 'x-method-override': ['DELETE'] }],
  ['GET /items?%5Fmethod=DELETE'],
  ['POST /o/r.git/git-receive-pack'],
  ['POST /o/r.git/git-upload-pack', '{}'],
  ['POST /items;/git-upload-pack', '', FETCH],
  ['POST /items?/graphql', { query: '{ a }' }],
  ['POST /o/r.git/info/lfs/objects/batch', { operation: 'upload' }],
  ['POST /graphql', { query: 'mutation { a }' }],
  ['POST /graphql', { query: 'query A { a } mutation,B{ b }', operationName: 'A' }],
  ['POST /graphql', [{ query: '{ a }' }, { query: 'mutation { b }' }]],
  ['POST /graphql', '{"query": "\\u006dutation { a }", "query": "{ a }"}'],
  ['POST /graphql', { query: '{ a }', extensions: { persistedQuery: { sha256Hash: 'ab' } } }],
  ['POST /graphql', { query: '{ a }', id: 'stored' }],
  ['POST /graphql', { query: '{ a } #&query=mutation{b}&' }, FORM],
  ['POST /graphql?query=mutation{a}', { query: '{ a }' }],
  ['GET /graphql?query=mutation{a}'],
  ['GET /graphql', { query: 'mutation { a }' }],
  ['POST /graphql', 'not JSON "\\x"'],
  ['POST /graphql', 'null'],
  ['POST /graphql', []],
  ['GET slack.com/api/chat.postMessage?text=hi'],
  ['GET api.telegram.org/bot1/sendMessage'],
])('%s %j %j may write', async (...request) => {
  expect(await reads(request)).toBe(false);
});

test('a query that is too long or too deep to read counts as a write', async () => {
  const padded = (length: number): Case => ['POST /graphql', '{"query":"{a}"}'.padEnd(length)];
  expect(await reads(padded(MOST_INSPECTED))).toBe(true);
  expect(await reads(padded(MOST_INSPECTED + 1))).toBe(false);
  expect(await reads(['POST /graphql', { query: '{a'.repeat(200_000) }])).toBe(false);
  expect(await reads(['POST /graphql', { query: `{a}${'\n'.repeat(500_000)}` }])).toBe(true);
});
