import type { HermesRelease } from '../home/releases.ts';
import type { GuardedReader } from '../files/guarded-reader.ts';
import type { HermesConfig } from '../home/config.ts';
import { MASK } from '../secrets/mask.ts';
import { type JsonObject, type JsonValue, yamlField, yamlValue } from '../syntax/yaml/node.ts';
import { type Automation, type Note, warning } from './automation.ts';
import { DELIVERY_PLATFORMS, type Recipient } from './delivery/recipient.ts';
import { fieldNotes } from './jobs/job-fields.ts';
import { readWork } from './jobs/read-jobs.ts';
import { PAST_DEPTH_LIMIT, readJsonStore, UnreadableStoreError } from './json-store.ts';
import { isObject, isSet, optionalText, textOf, textsOf } from '../syntax/json/json-values.ts';
import { cannotTell, type Forecast, willNotFire } from './schedule/forecast.ts';

export interface Webhooks {
  routes: Automation[];
  /** For masking alone. */
  secrets: string[];
}

interface Route {
  name: string;
  stored: JsonObject;
  file: string;
  line: number;
  /** Why Hermes does not load it. */
  fault?: string;
  /** Part of its file lies past a limit of ours. */
  isPartial?: boolean;
}

interface Listener {
  release: HermesRelease;
  enabled: boolean;
  loopback: boolean;
  /** Why its settings decide nothing. */
  verdict: Forecast | undefined;
  secret: JsonValue | undefined;
  routes: Route[];
}

export const WEBHOOK_STORE = 'webhook_subscriptions.json';
const NO_AUTHENTICATION = 'INSECURE_NO_AUTH';
const LOOPBACK = /^(127\.0\.0\.1|localhost|::1|ip6-localhost|ip6-loopback)$/i;
/** A shorter secret cannot be told from ordinary text. */
const SHORTEST_SECRET = 6;

/** The routes in `config.yaml`, then those that `hermes webhook subscribe` stored in `file`. */
export function readWebhooks(
  reader: GuardedReader,
  file: string,
  profile: string,
  config: HermesConfig | undefined,
  release: HermesRelease,
): Webhooks {
  const listener = readListener(config, release);
  const routes = [...listener.routes, ...readSubscriptions(reader, file, listener)];
  const secrets = [listener.secret, ...routes.map(({ stored }) => stored['secret'])]
    .map(textOf)
    .filter((secret) => secret.length >= SHORTEST_SECRET && secret !== NO_AUTHENTICATION);
  return { routes: routes.map((route) => readRoute(route, listener, profile, secrets)), secrets };
}

function readListener(config: HermesConfig | undefined, release: HermesRelease): Listener {
  const setting = (...keys: string[]) =>
    yamlField(config?.document, 'platforms', 'webhook', ...keys) ??
    yamlField(config?.document, 'gateway', 'platforms', 'webhook', ...keys);
  const value = (...keys: string[]): JsonValue | undefined => {
    const node = setting(...keys);
    return node && yamlValue(node);
  };
  const routes = setting('extra', 'routes');
  return {
    release,
    verdict: config && verdictOn(config),
    enabled: isSet(value('enabled')),
    loopback: LOOPBACK.test(textOf(value('extra', 'host')).trim()),
    secret: value('extra', 'secret'),
    routes: [...(routes?.kind === 'map' ? routes.entries : [])].flatMap(([name, node]) => {
      const stored = yamlValue(node);
      return config && isObject(stored) ? { name, stored, file: config.file, line: node.line } : [];
    }),
  };
}

function verdictOn({ stopsHermes, isUnread }: HermesConfig): Forecast | undefined {
  if (isUnread) return cannotTell('config_unread', 'this tool did not read config.yaml');
  if (!stopsHermes) return undefined;
  return willNotFire('config_rejected', 'Hermes starts no gateway while it rejects config.yaml');
}

function readSubscriptions(reader: GuardedReader, file: string, listener: Listener): Route[] {
  const json = readJsonStore(reader, file);
  if (!json) return [];
  if (!isObject(json.value)) {
    const cause =
      'it is not a map of names to routes, so Hermes ignores it. Write it as {"name": { … }}.';
    throw new UnreadableStoreError('foreign_store', file, cause);
  }
  const entries = Object.entries(json.value);
  const isStrict = !listener.release.has.mendedStores;
  const [, storeFault] =
    (
      [
        [
          (isStrict && json.file.bom) || json.file.encoding !== 'utf-8',
          'it is not plain UTF-8 without a byte order mark',
        ],
        [json.controlLine !== undefined, 'a string holds a raw control character'],
        [
          isStrict && entries.some(([, stored]) => !isObject(stored)),
          'one of its routes is not an object',
        ],
      ] as const
    ).find(([applies]) => applies) ?? [];
  if (storeFault) {
    const message = `Hermes loads no route of this file: ${storeFault}.`;
    reader.report(file, { code: 'store_fault', severity: 'warning', message });
  }
  return entries.flatMap(([name, stored]) => {
    if (!isObject(stored)) return [];
    const shadowed = listener.routes.some((route) => route.name === name);
    const fault = storeFault ?? (shadowed ? 'config.yaml has a route of that name' : undefined);
    const line = json.lines.get(stored) ?? 1;
    return { name, stored, file, line, fault, isPartial: json.limitLine !== undefined };
  });
}

function readRoute(
  route: Route,
  listener: Listener,
  profile: string,
  secrets: string[],
): Automation {
  const { secret = listener.secret, ...rest } = route.stored;
  const record = scrubbed(rest, secrets) as JsonObject;
  const events = textsOf(record['events']);
  const { release } = listener;
  const firesJob = release.has.routesFireJobs ? optionalText(record['cron_job']) : undefined;
  const toolsets = release.has.routeToolsets && !firesJob && record['toolsets'];
  const notes = fieldNotes({ kind: 'webhook', record }, release);
  if (secret === NO_AUTHENTICATION) {
    notes.push(
      warning(
        'unauthenticated',
        'It checks no signature, so whoever reaches the listener writes into its prompt. Give it a secret.',
      ),
    );
  }
  return {
    kind: 'webhook',
    id: route.name,
    name: route.name,
    profile,
    file: route.file,
    line: route.line,
    record,
    leftOut: 'secret' in route.stored ? ['secret'] : [],
    // A route has no other field of a job.
    ...readWork(
      {
        prompt: record['prompt'] ?? null,
        skills: firesJob ? null : (record['skills'] ?? null),
        enabled_toolsets: Array.isArray(toolsets) && toolsets.length > 0 ? toolsets : null,
        script: record['script'] ?? null,
        no_agent: record['deliver_only'] ?? null,
      },
      release,
    ),
    firesJob,
    trigger: {
      kind: 'event',
      text: `POST /webhooks/${route.name}`,
      words:
        events.length > 0 ? `on the webhook event ${events.join(' or ')}` : 'on any webhook event',
    },
    forecast: forecastRoute(route, listener, secret),
    recipients: firesJob ? [] : readRecipients(record, notes),
    notes,
  };
}

function forecastRoute(route: Route, listener: Listener, secret: JsonValue | undefined): Forecast {
  if (route.fault) return willNotFire('store_fault', `Hermes does not load it: ${route.fault}`);
  if (route.stored['enabled'] === false) return willNotFire('paused', 'it is disabled');
  if (listener.verdict) return listener.verdict;
  if (secret === NO_AUTHENTICATION && !listener.loopback)
    return willNotFire('unauthenticated', 'Hermes takes unsigned events only on a loopback host');
  if (!isSet(secret)) {
    return 'secret' in route.stored
      ? willNotFire('no_secret', 'its secret is empty')
      : cannotTell('no_secret', 'it has no secret, unless WEBHOOK_SECRET gives it one');
  }
  if (route.isPartial) return PAST_DEPTH_LIMIT;
  return listener.enabled
    ? { willFire: true }
    : cannotTell(
        'listener_off',
        'config.yaml does not turn webhooks on, though WEBHOOK_ENABLED may',
      );
}

function readRecipients(record: JsonObject, notes: Note[]): Recipient[] {
  const target = optionalText(record['deliver']) ?? 'log';
  const extra = isObject(record['deliver_extra']) ? record['deliver_extra'] : {};
  if (target === 'log') return [];
  if (target === 'github_comment') {
    const address = `${textOf(extra['repo'])}#${textOf(extra['pr_number'])}`;
    return [{ route: 'address', platform: 'github', address }];
  }
  if (!DELIVERY_PLATFORMS.has(target)) {
    notes.push(
      warning(
        'unknown_platform',
        '"deliver" is no platform that Hermes knows, so nothing is sent unless a plugin adds it.',
      ),
    );
    return [];
  }
  const address = optionalText(extra['chat_id']);
  const thread = optionalText(extra['message_thread_id'] ?? extra['thread_id']);
  return [{ route: address ? 'address' : 'home_channel', platform: target, address, thread }];
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}

/** A secret may have been pasted into a prompt or a description too. */
function scrubbed(value: JsonValue, secrets: readonly string[]): JsonValue {
  if (typeof value === 'string') return withoutSecrets(value, secrets);
  if (Array.isArray(value)) return value.map((item) => scrubbed(item, secrets));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, scrubbed(item, secrets)]),
  );
}
