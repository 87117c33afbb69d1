import { words } from '../../words.ts';

/** Set by the shell, the system or Hermes, so no skill needs them arranged. */
const AMBIENT = words(`HOME PATH PWD OLDPWD USER LOGNAME SHELL TERM LANG LC_ALL TMPDIR TMP TEMP IFS
  UID EUID PPID RANDOM SECONDS LINENO REPLY OPTARG OPTIND OSTYPE HOSTNAME COLUMNS LINES FUNCNAME
  PIPESTATUS BASH_SOURCE BASH_REMATCH BASH_VERSION USERPROFILE APPDATA LOCALAPPDATA ARGUMENTS
  SKILL_DIR HERMES_SKILL_DIR HERMES_SESSION_ID`);

/** Keys that only buy answers: models, search and market data. */
const ANSWER_PROVIDERS = words(`OPENAI ANTHROPIC CLAUDE OPENROUTER GEMINI MISTRAL GROQ COHERE XAI
  DEEPSEEK TOGETHER FIREWORKS PERPLEXITY DASHSCOPE MOONSHOT KIMI GLM MINIMAX NOUS VOYAGE LLM FAL
  ELEVENLABS DEEPGRAM ASSEMBLYAI STABILITY REPLICATE TAVILY EXA BRAVE SERPAPI SERPER FIRECRAWL JINA
  COINGECKO ETHERSCAN FINNHUB POLYGON FRED NCBI SEARCH SEARXNG BING BOCHA ZHIPU ZHIPUAI QWEN ARK DOUBAO SILICONFLOW
  STEPFUN NVIDIA CEREBRAS SAMBANOVA OLLAMA WEATHER OPENWEATHER OPENWEATHERMAP NEWS NEWSAPI MAPS AMAP TMDB
  UNSPLASH PEXELS PIXABAY GIPHY TENOR ALPHAVANTAGE TUSHARE NASA SHODAN VIRUSTOTAL DEEPL RAPIDAPI`);

export function isAmbientVariable(name: string): boolean {
  return AMBIENT.has(name);
}

/** Whether a secret of this name could open an account in which things can be changed. */
export function isAccountSecret(name: string): boolean {
  return !name.split('_').some((word) => ANSWER_PROVIDERS.has(word));
}

/** Whether a secret of this name is for a hosted service, not for a database or a local server. */
export function isServiceKey(name: string): boolean {
  return /(?:API_?KEY|ACCESS_KEY|_TOKEN|CLIENT_SECRET)/.test(name) && !/GATEWAY|LOCAL/.test(name);
}

/** Whether a secret of this name is an application's own, or its database's. */
export function isLocalSecret(name: string): boolean {
  return /(?:^|_)(?:DB|DATABASE|POSTGRES|PG|MYSQL|REDIS|JWT|ENCRYPTION|SIGNING|GATEWAY|LOCAL)_|(?:AUTH|SESSION|WEBHOOK)_SECRET$|^SECRET_KEY$/.test(
    name,
  );
}
