import { LOCAL_WORDING } from './local.ts';
import { PURPOSES } from './purposes.ts';
import { REMOTE_WORDING } from './remote.ts';

export const PROSE_RULES = [...LOCAL_WORDING, ...REMOTE_WORDING, ...PURPOSES];

/** Tools of other agents that skills name, and the Hermes tool that does the same. */
export const FOREIGN_TOOLS: ReadonlyMap<string, string> = new Map([
  ['WebSearch', 'web_search'],
  ['WebFetch', 'web_extract'],
  ['web_fetch', 'web_extract'],
  ['fetch_webpage', 'web_extract'],
  ['search_web', 'web_search'],
  ['navigate_page', 'browser_navigate'],
  ['Bash', 'terminal'],
  ['run_in_terminal', 'terminal'],
  ['run_shell_command', 'terminal'],
  ['create_file', 'write_file'],
  ['edit_file', 'patch'],
  ['replace_string_in_file', 'patch'],
  ['Write', 'write_file'],
  ['Edit', 'patch'],
  ['MultiEdit', 'patch'],
  ['apply_patch', 'patch'],
]);

/** Words that show that the skill works under some account (group 1), or only speak of keys. */
export const ACCOUNT_WORDS =
  /(\b(?:oauth|(?:logged|signed)[ -]in(?:to)?\b|personal access token|service account|private key\b|(?:bot|admin|api) token|connected account|must be connected|(?:github|linear|notion|jira|atlassian|slack|asana|hubspot|hosted|remote) (?:mcp|connector)|app(?:lication)? password|access ?key|(?:via|in) the (?:\w+ )?dashboard)|登录|授权|ログイン|로그인|авториз)|\b(?:api[ _-]?key|access token|credentials|authenticated)|密钥|令牌|トークン|토큰|токен/gi;
