import { execFileSync } from 'node:child_process';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Site, Visit } from '@ouroboros-hermes/supervisor/test/internet';

/**
 * Plays an API, an npm registry and GitHub, whose repositories are the folders of `root`.
 * Each answers only those who show one of `tokens`.
 */
export function services(root: string, tokens: readonly string[]): Site {
  return (visit, response) => {
    const url = new URL(visit.line.split(' ')[1]!);
    if (!tokens.includes(tokenOf(visit)))
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="test"' }).end('{}');
    if (url.pathname === '/away')
      return response.writeHead(302, { location: 'https://other.test/landed' }).end();
    if (url.host === 'github.com') return serveGit(root, url, visit, response);
    response.setHeader('content-type', 'application/json');
    const echo = url.pathname === '/echo' ? visit.headers.authorization : undefined;
    return response.end(JSON.stringify({ username: 'gardener', data: { plants: 3 }, echo }));
  };
}

export function tokenOf({ headers }: Visit): string {
  const [kind, token = ''] = (headers.authorization ?? '').split(' ');
  return kind === 'Basic' ? Buffer.from(token, 'base64').toString().split(':')[1]! : token;
}

function serveGit(root: string, url: URL, visit: Visit, response: ServerResponse): void {
  const answer = execFileSync('git', ['-c', 'http.receivepack=true', 'http-backend'], {
    input: visit.body,
    env: {
      PATH: process.env.PATH,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_TRANSLATED: join(root, url.pathname),
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: visit.line.split(' ')[0],
      CONTENT_TYPE: visit.headers['content-type'],
      GIT_PROTOCOL: visit.headers['git-protocol']?.toString(),
    },
  });
  const end = answer.indexOf('\r\n\r\n');
  const type = /^Content-Type: (.*)/m.exec(answer.toString('latin1', 0, end))![1]!;
  response.writeHead(200, { 'content-type': type }).end(answer.subarray(end + 4));
}
