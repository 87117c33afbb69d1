import { words } from '../../words.ts';
import {
  DESTROYS,
  DESTROYS_REMOTELY,
  DOWNLOADS,
  FETCHES,
  MUTATES,
  NOTHING,
  WRITES,
} from '../rule.ts';
import { matching } from './pattern-rule.ts';

export const HTTP_MODULES = words(`requests httpx aiohttp urllib urllib3 http https curl_cffi
  cloudscraper fetch node-fetch axios got ky undici superagent ofetch`);

/** So common, and so plainly no request, that their arguments are not worth a look. */
export const BUILT_IN_FUNCTIONS =
  words(`print len str int float bool list dict set tuple range enumerate zip
  sorted min max sum abs round any all isinstance getattr hasattr open super type next`);

/** Calls that are judged by their arguments. The module `global` stands for built-in names. */
export const CALLS = {
  process: matching(
    'code.process',
    'Starts a program, which is judged in turn',
    NOTHING,
    `subprocess run|call|check_call|check_output|Popen|getoutput|getstatusoutput
     os system|popen
     asyncio create_subprocess_shell|create_subprocess_exec
     pexpect|pty spawn|run
     child_process|Bun exec|execSync|execFile|execFileSync|spawn|spawnSync
     execa execa|execaSync|execaCommand`,
  ),
  open: matching(
    'code.open',
    'Opens a file, which is judged by its mode',
    NOTHING,
    '* open|openSync|fdopen|ZipFile|File',
  ),
  remove: matching(
    'code.remove',
    'Removes files, which are judged by their path',
    NOTHING,
    `os remove|removedirs
     fs|fs-extra|Deno rm|rmSync|remove|removeSync|emptyDir|rmdirSync
     * unlink|unlinkSync|rmtree|rimraf|send2trash`,
  ),
  query: matching(
    'code.query',
    'Runs SQL, which is judged by its statement',
    NOTHING,
    '* execute|executescript|executemany|query',
  ),
  evaluate: matching(
    'code.evaluate',
    'Runs code that it builds',
    NOTHING,
    'global eval|exec|Function',
  ),
};

export const LIBRARY_RULES = [
  matching(
    'library.files',
    'Writes, copies or moves files',
    WRITES,
    `os mkdir|rename|replace|symlink|link|chmod|rmdir
     shutil copy|copy2|copyfile|copytree|move|make_archive|unpack_archive
     fs|fs-extra|Deno|Bun write|cp|cpSync|copy|move|rename|renameSync|outputFile|writeJson|writeTextFile
     * write_text|write_bytes|touch|mkdir|makedirs|mkdirSync|extractall|FileHandler
     * writeFile|writeFileSync|appendFile|appendFileSync|copyFile|copyFileSync|createWriteStream`,
  ),
  matching(
    'library.export',
    'Saves data, a document, a picture or a model',
    WRITES,
    `* save|savefig|savez|savetxt|imwrite|imsave|mimsave|toFile|screenshot|ExcelWriter|SimpleDocTemplate
     * to_csv|to_excel|to_parquet|to_pickle|to_netcdf|write_csv|write_parquet|write_html|write_image|write_pdf
     * save_pretrained|save_model|save_checkpoint|save_to_disk|save_file|write_index|write_videofile
     * TrainingArguments|ModelCheckpoint|SummaryWriter|PersistentClient
     joblib|pickle dump
     soundfile|scipy write`,
  ),
  matching(
    'library.model-download',
    'Loads a model or a data set from a hub',
    FETCHES,
    `* from_pretrained|get_pretrained|load_dataset|SentenceTransformer
     transformers pipeline
     whisper|clip load_model|load
     vllm LLM`,
  ),
  matching(
    'library.download',
    'Downloads files',
    DOWNLOADS,
    `* urlretrieve|snapshot_download|hf_hub_download|YoutubeDL|download_file
     gdown|wget download`,
  ),
  matching(
    'library.hosted-model',
    'Asks a hosted model',
    FETCHES,
    `openai|anthropic|@anthropic-ai/sdk|@google/genai|@google/generative-ai|groq|cohere|mistralai *
     zhipuai|dashscope|deepgram|assemblyai|voyageai *
     litellm|together|replicate|fal_client|elevenlabs|langchain_openai|langchain_anthropic|genai *
     * generate_content|generateContent|InferenceClient|OpenAI|Anthropic|ChatOpenAI`,
  ),
  matching(
    'library.web',
    'Searches, browses or reads from the web',
    FETCHES,
    `ddgs|duckduckgo_search|tavily|exa_py|firecrawl|serpapi|arxiv|wikipedia|yfinance|feedparser *
     youtube_transcript_api|scrapy|whois|dns|websockets|websocket|imaplib|ftplib|paramiko *
     gget|pubchempy|bioservices|astroquery|mp_api|akshare|tushare|fredapi|pytrends|geopy *
     socket create_connection|connect|getaddrinfo|gethostbyname
     net|tls connect|createConnection
     * goto|WebSocket|EventSource|HTTPSConnection|efetch|esearch`,
  ),
  matching(
    'library.mail',
    'Sends email',
    MUTATES,
    `* sendmail|sendMail
     smtplib send_message
     yagmail|sendgrid|@sendgrid/mail|resend send`,
    'email',
  ),
  matching(
    'library.chat',
    'Posts to Slack',
    MUTATES,
    '* chat_postMessage|files_upload_v2',
    'slack',
  ),
  matching(
    'library.upload',
    'Uploads to a hub or a tracking service',
    MUTATES,
    `* push_to_hub|upload_file|upload_folder|create_repo|put_object
     wandb init|log|log_artifact|sweep`,
  ),
  matching(
    'library.money',
    'Places an order or signs a transaction',
    DESTROYS_REMOTELY,
    `* send_raw_transaction|send_transaction|sendTransaction|sendAndConfirmTransaction|writeContract
     * create_order|createOrder|place_order|placeOrder|submit_order|create_market_order`,
  ),
  matching(
    'library.drop',
    'Drops a collection, an index or many records',
    DESTROYS,
    '* expunge|recreate_collection|delete_collection|drop_collection|delete_index|drop_database|drop_table|drop_all|delete_many|flushall|flushdb',
  ),
];

/** Libraries whose whole job is remote, by service. A method's verb says what it does there. */
const MODULES: Readonly<Record<string, string>> = {
  github: 'github ghapi octokit @octokit/rest @octokit/core',
  gitlab: 'gitlab',
  slack: 'slack slack_sdk slack_bolt @slack/web-api @slack/bolt',
  telegram: 'telegram telebot telethon aiogram pyrogram telegraf grammy',
  discord: 'discord discord.js',
  sms: 'twilio',
  feishu: 'lark_oapi',
  aws: 'boto3 aws-sdk @aws-sdk',
  gcp: '@google-cloud',
  google: 'googleapiclient googleapis gspread firebase_admin firebase-admin',
  azure: 'azure @azure msgraph',
  kubernetes: 'kubernetes',
  huggingface: 'huggingface_hub',
  database: 'supabase @supabase/supabase-js pinecone pymilvus',
  cloud: 'aliyunsdkcore oss2 tencentcloud digitalocean hcloud',
  crm: 'hubspot @hubspot/api-client zenpy',
  tasks: 'asana todoist_api_python trello',
  notion: 'notion_client @notionhq/client',
  atlassian: 'jira atlassian',
  linear: '@linear/sdk',
  airtable: 'pyairtable airtable',
  stripe: 'stripe',
  shopify: 'shopify',
  salesforce: 'simple_salesforce jsforce',
  storage: 'dropbox',
  spotify: 'spotipy',
  social: 'tweepy twitter-api-v2 praw atproto mastodon',
  exchange: 'ccxt binance alpaca',
};

export const SERVICE_MODULES: ReadonlyMap<string, string> = new Map(
  Object.entries(MODULES).flatMap(([service, names]) =>
    names.split(' ').map((name) => [name, service]),
  ),
);
