import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';
import { type Note, warning } from '../automation.ts';
import { isObject, isSet, optionalText, textOf, textsOf } from '../../syntax/json/json-values.ts';
import { DELIVERY_PLATFORMS, type Recipient } from './recipient.ts';

export interface Delivery {
  recipients: Recipient[];
  notes: Note[];
}

const NUMERIC_THREAD = /^\s*(-?\d+)(?::(\d+))?\s*$/;
/** Splits a target into its chat and its thread. */
const THREADED = new Map([
  ['telegram', NUMERIC_THREAD],
  ['discord', NUMERIC_THREAD],
  ['slack', /^\s*([CGD][A-Z\d]{8,}):([^\s:]+)\s*$/],
  ['feishu', /^\s*((?:oc|ou|on|chat|open)_[-A-Za-z\d]+)(?::([-\w]+))?\s*$/],
  ['matrix', /^\s*(.+):(\$.*)$/],
]);

/** Who gets a cron job's result. `failure_deliver` is a later Hermes's second list. */
export function readJobDelivery(record: JsonObject): Delivery {
  const notes: Note[] = [];
  const origin = readOrigin(record['origin'], notes);
  const resolve = (value: JsonValue | undefined): Recipient[] => {
    const targets = textsOf(textsOf(value).join(',').split(','));
    const found = targets.flatMap((target) => resolveTarget(target, origin, notes) ?? []);
    const key = ({ route, platform, address, thread }: Recipient): string =>
      JSON.stringify([platform, address ?? route, thread]);
    return [...new Map(found.map((recipient) => [key(recipient), recipient])).values()];
  };
  const onFailure = resolve(record['failure_deliver']).map((recipient): Recipient => ({
    ...recipient,
    onFailure: true,
  }));
  return { recipients: [...resolve(record['deliver']), ...onFailure], notes };
}

function readOrigin(origin: JsonValue | undefined, notes: Note[]): Recipient | undefined {
  if (isObject(origin) && isSet(origin['platform']) && isSet(origin['chat_id'])) {
    return {
      route: 'origin',
      platform: textOf(origin['platform']).toLowerCase(),
      address: textOf(origin['chat_id']),
      thread: optionalText(origin['thread_id']),
    };
  }
  if (isSet(origin))
    notes.push(
      warning(
        'invalid_origin',
        '"origin" is not an object with a platform and a chat_id, so Hermes ignores it.',
      ),
    );
  return undefined;
}

function resolveTarget(
  target: string,
  origin: Recipient | undefined,
  notes: Note[],
): Recipient | undefined {
  if (target === 'local') return undefined;
  if (target === 'origin') return origin ?? { route: 'first_home_channel' };
  const colon = target.indexOf(':');
  const platform = (colon < 0 ? target : target.slice(0, colon)).toLowerCase();
  if (colon >= 0) return resolveAddress(platform, target.slice(colon + 1), notes);
  if (platform === 'all') return { route: 'every_home_channel' };
  if (target === origin?.platform) return origin;
  if (DELIVERY_PLATFORMS.has(platform)) return { route: 'home_channel', platform };

  notes.push(
    warning(
      'unknown_platform',
      `${nameOf(target)} is no platform that Hermes knows, so nothing is sent there. Write local, origin, all, a platform or platform:chat.`,
    ),
  );
  return undefined;
}

function resolveAddress(platform: string, target: string, notes: Note[]): Recipient {
  const [, address = target, thread] = THREADED.get(platform)?.exec(target) ?? [];
  if (platform === 'bot-chat') {
    notes.push(
      warning(
        'later_target',
        'A bot-chat target feeds the result to another profile in a later Hermes. This one cannot deliver there.',
      ),
    );
  } else if (!DELIVERY_PLATFORMS.has(platform)) {
    notes.push(
      warning(
        'unknown_platform',
        `${nameOf(platform)} is no platform that Hermes knows, so delivery fails unless a plugin adds it.`,
      ),
    );
  } else if (THREADED.get(platform) === NUMERIC_THREAD && address.includes(':')) {
    notes.push(
      warning(
        'named_thread',
        `A ${platform} thread must be a number, so Hermes takes the whole target for a chat's name. Write the thread's id.`,
      ),
    );
  }
  return { route: 'address', platform, address, thread };
}

/** An address may stand where its platform should, so only a plain word is repeated. */
function nameOf(target: string): string {
  return /^\[?[a-z_-]+\]?$/i.test(target) ? `"${target}"` : 'A delivery target';
}
