import { yamlField, type YamlNode } from '../syntax/yaml/node.ts';
import { settingDraftOf, entriesAt, type SettingDraft, switchAt } from './setting.ts';

/** The variables from which the gateway takes each platform's secrets. */
export const PLATFORM_CREDENTIALS = new Map<string, string[]>([
  ['api_server', ['API_SERVER_KEY']],
  ['bluebubbles', ['BLUEBUBBLES_PASSWORD']],
  ['dingtalk', ['DINGTALK_CLIENT_SECRET']],
  ['discord', ['DISCORD_BOT_TOKEN']],
  ['email', ['EMAIL_PASSWORD']],
  ['feishu', ['FEISHU_APP_SECRET']],
  ['homeassistant', ['HASS_TOKEN']],
  ['matrix', ['MATRIX_ACCESS_TOKEN', 'MATRIX_PASSWORD']],
  ['mattermost', ['MATTERMOST_TOKEN']],
  ['qqbot', ['QQ_CLIENT_SECRET']],
  ['slack', ['SLACK_BOT_TOKEN']],
  ['sms', ['TWILIO_AUTH_TOKEN']],
  ['telegram', ['TELEGRAM_BOT_TOKEN']],
  ['webhook', ['WEBHOOK_SECRET']],
  ['wecom', ['WECOM_SECRET']],
  ['wecom_callback', ['WECOM_CALLBACK_CORP_SECRET', 'WECOM_CALLBACK_TOKEN']],
  ['weixin', ['WEIXIN_TOKEN']],
  ['whatsapp_cloud', ['WHATSAPP_CLOUD_ACCESS_TOKEN', 'WHATSAPP_CLOUD_APP_SECRET']],
  ['yuanbao', ['YUANBAO_APP_SECRET']],
]);

/** The platforms that a file configures. A token in `.env` can turn on more, which we do not see. */
export function platforms(document: YamlNode | undefined): SettingDraft[] {
  const switchedAtTop = entriesAt(document).filter(
    ([name, node]) => PLATFORM_CREDENTIALS.has(name) && yamlField(node, 'enabled'),
  );
  const all = [
    ...entriesAt(document, 'gateway', 'platforms'),
    ...entriesAt(document, 'platforms'),
    ...switchedAtTop,
  ];
  return all.map(([name, node]) =>
    settingDraftOf('platform', name, node, {
      enabled: switchAt(node, 'enabled'),
      credentials: PLATFORM_CREDENTIALS.get(name),
      details: { routes: entriesAt(node, 'extra', 'routes').map(([route]) => route) },
    }),
  );
}
