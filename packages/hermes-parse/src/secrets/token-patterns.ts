/**
 * Secrets that give themselves away by their shape. Each pattern is tried only at the start of a
 * word, which keeps the search linear.
 */
export const TOKEN_PATTERNS: Readonly<Record<string, RegExp>> = {
  'OpenAI, Anthropic, OpenRouter and alike': /sk-(?=[\w-]{0,200}\d)[\w-]{20,}/,
  'Stripe, ElevenLabs and alike': /(?:[sr]k_(?:live_|test_)?|whsec_)[A-Za-z\d]{20,}/,
  GitHub: /(?:gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{20,})/,
  GitLab: /gl(?:pat|rt|dt)-[\w-]{20,}/,
  Slack: /(?:xox[abeprs]|xapp)-\d[\w-]{9,}/,
  AWS: /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  Google: /(?:AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,})/,
  Telegram: /(?:bot)?\d{6,12}:[A-Za-z][\w-]{29,}/,
  Discord: /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/,
  'JSON Web Token': /eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/,
  SendGrid: /SG\.[\w-]{16,}\.[\w-]{16,}/,
  Airtable: /pat[A-Za-z\d]{14}\.[\da-f]{32,}/,
  PyPI: /pypi-AgE[\w-]{30,}/,
  'Hugging Face, Groq, npm, Notion, Linear and others with an underscore':
    /(?:hf|gsk|npm|ntn|secret|lin_api|r8|dop_v1|shpat|shpss|sbp|pcsk)_[A-Za-z\d]{24,}/,
  'xAI, Perplexity, Tavily, Firecrawl and NVIDIA':
    /(?:xai|pplx|tvly(?:-dev|-prod)?|fc|nvapi)-[A-Za-z\d]{24,}[\w-]*/,
};
