import type { HermesRelease } from '../../home/releases.ts';
import type { JsonObject, JsonValue } from '../../syntax/yaml/node.ts';
import { info, type Note, warning } from '../automation.ts';
import { isObject, isSet, optionalText, textOf, textsOf } from '../../syntax/json/json-values.ts';
import { BOT_CHAT, DELIVERY_PLATFORMS, type Recipient } from './recipient.ts';

export interface Delivery {
  recipients: Recipient[];
  notes: Note[];
}

interface Sender {
  profile: string;
  release: HermesRelease;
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

/** Who gets a cron job's result. `failure_deliver` is a second list, for failures. */
export function readJobDelivery(record: JsonObject, sender: Sender): Delivery {
  const notes: Note[] = [];
  const stored = readOrigin(record['origin'], notes);
  const hasNoChat = sender.release.has.failureDelivery && stored?.platform === 'api_server';
  const origin = hasNoChat ? undefined : stored;
  const resolve = (value: JsonValue | undefined): Recipient[] => {
    const targets = textsOf(textsOf(value).join(',').split(','));
    const found = targets.flatMap((target) => resolveTarget(target, origin, sender, notes) ?? []);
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
  sender: Sender,
  notes: Note[],
): Recipient | undefined {
  if (target === 'local') return undefined;
  if (target === 'origin') return origin ?? { route: 'first_home_channel' };
  const colon = target.indexOf(':');
  const platform = (colon < 0 ? target : target.slice(0, colon)).toLowerCase();
  const rest = colon < 0 ? undefined : target.slice(colon + 1);
  if (platform === BOT_CHAT) {
    notes.push(botChatNote(sender.release));
    return { route: 'address', platform, address: rest?.trim() || sender.profile };
  }
  if (rest !== undefined) return resolveAddress(platform, rest, notes);
  if (platform === 'all') return { route: 'every_home_channel' };
  if (target === origin?.platform) return origin;
  if (DELIVERY_PLATFORMS.has(platform)) return { route: 'home_channel', platform };

  notes.push(
    warning(
      'unknown_platform',
      `${nameOf(target)} is no platform that Hermes knows, so ${sender.release.has.botChat ? 'unless a plugin adds it, the check before each run fails' : 'nothing is sent there'}. Write local, origin, all, a platform or platform:chat.`,
    ),
  );
  return undefined;
}

function resolveAddress(platform: string, target: string, notes: Note[]): Recipient {
  const [, address = target, thread] = THREADED.get(platform)?.exec(target) ?? [];
  if (!DELIVERY_PLATFORMS.has(platform)) {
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

function botChatNote({ has, version }: HermesRelease): Note {
  return has.botChat
    ? info(
        'bot_chat',
        "Its result starts a turn in a profile's Bot Chat, whose agent is told to act on it, with that profile's tools.",
      )
    : warning(
        'later_target',
        `Hermes ${version} cannot deliver to bot-chat. Upgrade it, or choose another target.`,
      );
}

/** An address may stand where its platform should, so only a plain word is repeated. */
function nameOf(target: string): string {
  return /^\[?[a-z_-]+\]?$/i.test(target) ? `"${target}"` : 'A delivery target';
}
