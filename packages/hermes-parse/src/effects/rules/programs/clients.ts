import { words } from '../../../words.ts';

export const BUILTINS = words(`. : [ alias break cd continue declare echo exit export false getopts
  hash let local popd printf pushd pwd read readonly return set shift shopt source test true type
  ulimit umask unset wait command builtin`);

/** Programs that change nothing and contact nobody, whatever words follow them. */
export const QUIET_PROGRAMS = words(`awk base64 basename bat bc cat cmp column comm cut date df diff
  dirname du egrep fd ffprobe file free grep head hexdump id jq kill killall less ls lsof man md5sum
  mktemp more nl nproc nvidia-smi od paste pbcopy pbpaste pgrep pkill printenv ps readlink realpath rg
  seq sha256sum shasum sleep sort ss stat strings tail top tr tree uname uniq uptime wc which whoami
  xxd journalctl hostname netstat lscpu lsblk lspci dmesg last who groups iostat vmstat htop pstree readelf
  nm ldd pdfinfo uuidgen sw_vers tput pytest jest vitest mypy pyright shellcheck venv json.tool`);

/** On every Unix machine, so that listing them among a skill's needs would say nothing. */
export const STANDARD_PROGRAMS =
  words(`awk base64 basename bash cat chmod cmp column comm cp cut date df
  diff dirname du egrep env expr file find grep head id kill less ln ls mkdir mktemp more mv nl nohup od
  paste printenv ps readlink realpath rm rmdir sed seq sh sleep sort stat tail tee time timeout touch tr
  trap eval exec uname uniq wc which whoami xargs`);

/** Programs whose whole job is remote, by service. Their subcommand's verb says what they do there. */
const CLIENTS: Readonly<Record<string, string>> = {
  github: 'gh hub',
  gitlab: 'glab',
  forge: 'tea bb gitee',
  builds: 'circleci buildkite-agent bk jenkins-cli',
  aws: 'aws sam cdk eksctl serverless amplify',
  gcp: 'gcloud gsutil bq firebase',
  google: 'gws gog gam gcalcli gdrive clasp',
  cloud:
    'aliyun ossutil tccli coscli hcloud oci ibmcloud yc scw openstack doctl linode-cli vultr-cli',
  azure: 'az azd m365',
  kubernetes: 'kubectl oc helm argocd flux istioctl velero rosa nomad',
  infrastructure: 'terraform tofu terragrunt pulumi ansible',
  cloudflare: 'wrangler',
  hosting: 'vercel netlify fly flyctl heroku railway render koyeb dokku surge eas fastlane asc',
  database: 'supabase neonctl pscale turso atlas snow snowsql databricks convex upstash',
  compute: 'modal runpodctl vastai sky replicate',
  huggingface: 'hf huggingface-cli',
  kaggle: 'kaggle',
  wandb: 'wandb',
  monitoring: 'datadog-ci newrelic pd pup axiom grafanactl ldcli',
  storage: 'rclone s3cmd b2 dbxcli',
  stripe: 'stripe',
  shopify: 'shopify',
  salesforce: 'sf sfdx',
  atlassian: 'jira acli confluence trello',
  linear: 'linear',
  notion: 'notion ntn',
  sentry: 'sentry-cli',
  todoist: 'todoist asana clickup',
  vault: 'op bw vault doppler',
  email: 'himalaya resend',
  slack: 'slack slackcli',
  telegram: 'telegram-send tdl',
  sms: 'twilio',
  whatsapp: 'wacli',
  imessage: 'imsg',
  signal: 'signal-cli',
  feishu: 'lark-cli feishu-cli',
  dingtalk: 'dws',
  wecom: 'wecom-cli',
  automation: 'apify composio membrane zapier',
  x: 'xurl twurl bird twitter',
  mastodon: 'toot',
  home: 'hass-cli openhue sonos kasa',
};

/** Their first word names a product, even where it reads like a verb: `aws logs delete-log-group`. */
export const GROUPED_CLIENTS = words('aws az gcloud aliyun tccli oci');

export const SERVICE_CLIENTS: ReadonlyMap<string, string> = new Map(
  Object.entries(CLIENTS).flatMap(([service, names]) =>
    names.split(' ').map((name) => [name, service]),
  ),
);
