import { judgeWrite } from '../judge/files.ts';
import { HTTP_METHOD, isUrl, judgeRequest } from '../judge/requests.ts';
import { words } from '../../words.ts';
import { RULES } from '../rules/general.ts';
import type { Site } from '../scan/site.ts';
import { type SimpleCommand, flagValue, hasFlag, operandsOf } from './command.ts';

const BODY_FLAGS = `-d -F --data --data-raw --data-binary --data-urlencode --json --form --post-data
  --post-file --body-data -Body`;
const VALUE_FLAGS =
  words(`${BODY_FLAGS} -X --request --method -H --header -o --output -u --user -A -b
  -c -e -m -w -x -T --upload-file --max-time --connect-timeout --retry --user-agent --write-out --proxy
  -P -Method -OutFile -Headers`);

const INSTALLED_PROGRAM = /\/(?:local\/bin|\.local\/bin|keyrings|cli-plugins)\//;

/** curl, wget, HTTPie and PowerShell's web cmdlets. */
export function judgeHttpClient({ program, args, input = '' }: SimpleCommand, site: Site): void {
  const operands = operandsOf(args, VALUE_FLAGS);
  const written = operands.filter(isUrl);
  const guessed = operands.find((arg) =>
    /^\$|^:\d|^localhost|^[\w-]+\.[\w.-]+(?:[:/]|$)/.test(arg),
  );
  const urls = written.length > 0 ? written : guessed ? [withScheme(guessed)] : [];
  if (urls.length === 0 && hasFlag(args, '--version', '--help', '-V')) return;

  const method = methodOf(program, args, operands);
  const login = hasFlag(args, '-u', '--user', '--netrc') ? 'password' : '';
  const payload = [login, input, ...args.filter((arg) => !isUrl(arg))].join(' ');
  for (const [index, url] of (urls.length > 0 ? urls : ['']).entries()) {
    if (index > 0) site.scan.findings.allowance.spend(payload.length);
    judgeRequest({ method, url, payload }, site);
  }

  const output =
    program === 'wget'
      ? (flagValue(args, '-O', '--output-document') ??
        (args.some((arg) => /^-\w*O-$|^--spider$/.test(arg)) ? '-' : '$download'))
      : (flagValue(args, '-o', '--output', '-OutFile') ??
        (hasFlag(args, '-O', '--remote-name', '--download') ? '$download' : '-'));
  if (!site.scan.live && INSTALLED_PROGRAM.test(output)) return site.report(RULES.install);
  judgeWrite(output, site, RULES.outputFlag);
}

function withScheme(address: string): string {
  if (address.startsWith('$')) return address;
  return address.startsWith(':') ? `http://localhost${address}` : `http://${address}`;
}

function methodOf(program: string, args: readonly string[], operands: readonly string[]): string {
  const named =
    flagValue(args, '-X', '--request', '--method', '-Method') ??
    operands.find((operand) => HTTP_METHOD.test(operand));
  if (named) return named;
  if (program === 'wget') return hasFlag(args, '--post-data', '--post-file') ? 'POST' : 'GET';
  if (program !== 'curl') return operands.some((arg) => /^\w+:?=(?!=)/.test(arg)) ? 'POST' : 'GET';
  if (hasFlag(args, '-G', '--get')) return 'GET';
  if (hasFlag(args, '-T', '--upload-file')) return 'PUT';
  const hasBody =
    hasFlag(args, ...words(BODY_FLAGS)) || args.some((arg) => /^-[dF][^a-z]/.test(arg));
  return hasBody ? 'POST' : 'GET';
}

/** `gh api`, `az rest` and their like, which send fields by POST unless told otherwise. */
export function judgeApiCommand(
  { args, input = '' }: SimpleCommand,
  service: string,
  site: Site,
): void {
  const [, first = '', second = ''] = operandsOf(args, VALUE_FLAGS);
  const leading = HTTP_METHOD.test(first) ? first : undefined;
  const hasFields = hasFlag(args, '-f', '-F', '--field', '--raw-field', '--input');
  const method =
    flagValue(args, '-X', '--method', '-m') ?? (hasFields ? 'POST' : (leading ?? 'GET'));
  const url = flagValue(args, '--url', '--uri') ?? `/${leading ? second : first}`;
  judgeRequest({ method, url, payload: [input, ...args].join(' '), service }, site);
}

/** Any program or function that is handed a method and an address, as in `api POST /monitors`. */
export function judgeRequestArguments({ args, input = '' }: SimpleCommand, site: Site): boolean {
  const at = args.findIndex((arg) => HTTP_METHOD.test(arg));
  const [method = '', url = ''] = at < 0 ? [] : args.slice(at);
  if (!isUrl(url) && !/^(?:\$\w+)?\/\w|^v\d\//.test(url)) return false;
  judgeRequest({ method, url, payload: [input, ...args].join(' ') }, site);
  return true;
}
