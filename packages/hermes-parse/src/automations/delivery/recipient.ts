/** Where a result goes. Addresses are private: mask them before showing them. */
export interface Recipient {
  /**
   * How Hermes finds it. Home channels are set in `.env`, which is never opened, so their
   * addresses are unknown, and for the last two so is the platform.
   */
  route: 'address' | 'origin' | 'home_channel' | 'first_home_channel' | 'every_home_channel';
  /** In lower case. */
  platform?: string;
  address?: string;
  thread?: string;
  /** Only failures go here. */
  onFailure?: true;
}

/** No platform: its address is a profile, whose agent gets the result. */
export const BOT_CHAT = 'bot-chat';

/** The platforms that Hermes and its bundled plugins deliver to. */
export const DELIVERY_PLATFORMS: ReadonlySet<string> = new Set(
  `telegram discord slack whatsapp signal matrix mattermost homeassistant dingtalk feishu wecom
   wecom_callback weixin sms email webhook bluebubbles qqbot yuanbao irc teams ntfy google_chat
   photon line simplex a2a buzz`.split(/\s+/),
);

export function describeRecipient(recipient: Recipient): string {
  const { route, platform = '', address, thread, onFailure } = recipient;
  const place = `${platform}:${address}${thread ? `, thread ${thread}` : ''}`;
  const words = {
    address: place,
    origin: `${place} (the chat that made it)`,
    home_channel: `the ${platform} home channel`,
    first_home_channel: 'the first home channel that is set',
    every_home_channel: 'every home channel',
  };
  return words[route] + (onFailure ? ', on failure' : '');
}
