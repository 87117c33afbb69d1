const REST = String.raw`([\w@%~=:/.-]{3,}[\w=])`;
/** Long, and with a digit: no ordinary word of a path. */
const TOKEN = String.raw`((?=[\w-]{0,200}\d)[\w-]{16,500}(?:/[\w-]{1,500}){0,8})`;
const VALUE = String.raw`([^\s"'\x60&;,<>()\\]+)`;

/** Whoever knows the rest of such a URL can use the service. */
const SECRET_PATHS = String.raw`
  hooks\.slack(?:-gov)?\.com/(?:services|workflows|triggers|actions|commands)/
  discord(?:app)?\.com/api/(?:v\d+/)?webhooks/
  webhook\.office\.com/webhookb2/  outlook\.office(?:365)?\.com/webhook/
  hooks\.zapier\.com/hooks/  mcp\.zapier\.com/api/mcp/s/
  maker\.ifttt\.com/trigger/[\w-]{1,100}/(?:json/)?with/key/
  hook\.(?:\w{1,10}\.)?(?:make|integromat)\.com/
  open\.(?:feishu\.cn|larksuite\.com)/open-apis/bot/(?:v2/)?hook/
  events\.(?:eu\.)?pagerduty\.com/integration/
  hc-ping\.com/  hchk\.io/  nosnch\.in/  cronitor\.link/  webhook\.site/
  ntfy\.sh/(?!docs|app\b)  api\.day\.app/  sctapi\.ftqq\.com/
  api\.vercel\.com/v1/integrations/deploy/  script\.google\.com/macros/s/
  infura\.io/(?:ws/)?v3/  alchemy(?:api)?\.(?:com|io)/v2/  quiknode\.pro/`;

const url = (head: string, secret: string): RegExp => new RegExp(`(${head})${secret}`, 'gi');

/** URLs and connection strings that are credentials. The second group of each is the secret. */
export const CREDENTIAL_URLS: Readonly<Record<string, RegExp>> = {
  "a known service's hook": url(
    String.raw`(?<![\w-])(?<!docs\.)(?:${SECRET_PATHS.trim().split(/\s+/).join('|')})`,
    REST,
  ),
  "any host's hook, heartbeat or private feed": url(
    String.raw`://[^\s/"']{1,200}(?:/[\w.%@-]{1,100}){0,8}?/(?:(?:\w{1,10}[-_])?(?:web)?hooks?(?:-test)?/|(?:push|ping|heartbeat)/|private-)`,
    TOKEN,
  ),
  'a key in the place of a user, as in a DSN': url(
    '://',
    String.raw`((?=\w{0,200}\d)[\w-]{16,500})(?=@|:[^\s/@]{0,20}@)`,
  ),
  'a password that holds an @': url(
    String.raw`://[^\s:/@]{0,200}:`,
    String.raw`([^\s/@"']{1,200}@[^\s/"']{1,200})(?=@)`,
  ),
  "a Go driver's DSN": url(String.raw`\w:`, String.raw`([^\s:"']{1,200})(?=@(?:tcp|unix)\()`),
  "Oracle's user/password@service": url(
    String.raw`(?:jdbc:oracle:\w{1,10}:|\b(?:sqlplus|expdp|impdp)(?: -\w{1,10}){0,3} )\w{1,100}/`,
    String.raw`([^\s@"']{1,200})`,
  ),
  'a signed URL, or a password among its parameters': url(
    String.raw`(?:[?&](?:x-amz-|x-goog-)?signature|[?&;](?:password|passwd|pwd|pass)|azurewebsites\.net/[\w/-]{1,200}\?code)=`,
    VALUE,
  ),
};
