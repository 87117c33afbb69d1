/** Nouns that the prose rules name in capitals, each as the source of a regular expression. */
export const NOUNS: Readonly<Record<string, string>> = {
  FILENAME: String.raw`[^\s,]*(?:[\w>}\]]\.(?:mdx?|txt|jsonl?|ya?ml|toml|ini|conf|cfg|env|csv|xml|html|css|svg|png|jpe?g|
    gif|webp|org|log|db|mmd|puml|drawio|excalidraw|java|kt|rb|php|cs|vue|pdf|docx|xlsx|pptx|ipynb|py|m?[jt]sx?|sh|rs|go|swift|sql|tf|tex|srt|wav|mp[34]|zip)\b|\/\.\w|
    [\w>}]\/(?=[\s.:]|$))|\.env|\.gitignore|dockerfile|makefile`,
  FILES: 'files?|folders?|(?:sub)?director(?:y|ies)',
  FORMATS: 'markdown|html|pdf|csv|json|png|svg|docx|xlsx|pptx|excel|files?',
  WORKS: `changelogs?|readme|config (?:file|dir)|dockerfiles|playbooks|scripts?|modules?|components?|unit tests?|test cases|migrations?|
    docstrings?|spreadsheets?|workbooks?|presentations?|slide decks?|pdfs?|csv|source code|codebase|documentation|
    (?:html|markdown|word|excel|powerpoint) (?:reports?|pages?|documents?|decks?|models?)`,
  PLATFORMS: `slack|telegram|discord|whatsapp|imessage|sms|twitter|linkedin|reddit|mastodon|bluesky|instagram|
    facebook|tiktok|feishu|lark|wechat|wecom|dingtalk|weibo|xiaohongshu|kakaotalk|farcaster`,
  SERVICES: `github|gitlab|bitbucket|jira|linear(?! [a-z]+(?:ion|ra|ar|el|er)s?\\b)|notion|confluence|trello|asana|clickup|todoist|airtable|
    salesforce|hubspot|pipedrive|zendesk|intercom|crm|shopify|stripe|paypal|quickbooks|xero|mailchimp|figma|
    canva|miro|sentry|datadog|pagerduty|google (?:drive|docs|sheets|calendar)|gmail|outlook|onedrive|
    sharepoint|dropbox|s3|youtube|spotify|hugging ?face|wordpress|webflow|npm|pypi|issue tracker|google (?:slides|tasks|forms|ads|analytics|search console)|
    servicenow|freshdesk|netsuite|basecamp|monday\\.com|gitee|gerrit|yuque|substack|blogger|ghost blog|
    telegra\\.ph|dev\\.to|hashnode|bilibili|zhihu|hacker news|product hunt`,
  CLOUDS: `production|prod|staging|vercel|netlify|cloudflare|heroku|railway|fly\\.io|aws|azure|gcp|cloud run|
    kubernetes|mainnet`,
  RECORDS: `contacts?|leads?|deals?|customers?|subscribers?|campaigns?|orders?|products?|invoices?|subscriptions?|
    issues?|tickets?|cards?|boards?|posts?|comments?|repl(?:y|ies)|messages?|channels?|e-?mails?|tweets?|
    events?|meetings?|bookings?|reservations?|reminders?|records?|playlists?|webhooks?|members?|
    invitations?|incidents?|articles?|calendars?`,
  BELONGINGS:
    'notes?|pages?|documents?|tasks?|users?|projects?|items?|entr(?:y|ies)|rows?|videos?|assets?|data|media',
  RESOURCES: `clusters?|instances?|databases?|buckets?|volumes?|snapshots?|domains?|vms?|virtual machines?|droplets?|
    deployments?|load balancers?|(?:cloud )?resources`,
  MONEY: `funds|money|payments?|payouts?|refunds?|purchases?|trades?|bids?|bets?|(?:limit|market|buy|sell) orders?|
    usd[ct]|eth|btc|sol|bitcoin|crypto`,
};
