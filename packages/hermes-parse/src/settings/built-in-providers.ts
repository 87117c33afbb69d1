import type { HermesRelease } from '../home/releases.ts';
import type { MemoryStorage } from '../plugins/code/memory-storage.ts';

// A home does not always hold Hermes's code. These say what inspecting its bundled plugins would.

/** Name and aliases | endpoint | credentials. */
const MODEL_PROVIDERS = `
alibaba dashscope alibaba-cloud qwen-dashscope | https://dashscope-intl.aliyuncs.com/… | DASHSCOPE_API_KEY
alibaba-coding-plan alibaba_coding alibaba-coding dashscope-coding | https://coding-intl.dashscope.aliyuncs.com/v1 | ALIBABA_CODING_PLAN_API_KEY DASHSCOPE_API_KEY
anthropic claude claude-oauth claude-code | https://api.anthropic.com | ANTHROPIC_API_KEY ANTHROPIC_TOKEN CLAUDE_CODE_OAUTH_TOKEN
arcee arcee-ai arceeai | https://api.arcee.ai/api/v1 | ARCEEAI_API_KEY
azure-foundry azure azure-ai-foundry azure-ai | | AZURE_FOUNDRY_API_KEY
bedrock aws aws-bedrock amazon-bedrock amazon | https://bedrock-runtime.us-east-1.amazonaws.com |
copilot github-copilot github-models github-model github | https://api.githubcopilot.com | COPILOT_GITHUB_TOKEN GH_TOKEN GITHUB_TOKEN
copilot-acp github-copilot-acp copilot-acp-agent | acp://copilot |
custom ollama local vllm llamacpp llama.cpp llama-cpp | |
deepinfra deep-infra deepinfra-ai | https://api.deepinfra.com/v1/openai | DEEPINFRA_API_KEY
deepseek deepseek-chat | https://api.deepseek.com/v1 | DEEPSEEK_API_KEY
fireworks fireworks-ai fw | https://api.fireworks.ai/… | FIREWORKS_API_KEY
gemini google google-gemini google-ai-studio | https://generativelanguage.googleapis.com/v1beta | GOOGLE_API_KEY GEMINI_API_KEY
gmi gmi-cloud gmicloud | https://api.gmi-serving.com/v1 | GMI_API_KEY
huggingface hf hugging-face huggingface-hub | https://router.huggingface.co/v1 | HF_TOKEN
kilocode kilo-code kilo kilo-gateway | https://api.kilo.ai/api/… | KILOCODE_API_KEY
kimi-coding kimi moonshot kimi-for-coding | https://api.moonshot.ai/v1 | KIMI_API_KEY KIMI_CODING_API_KEY
kimi-coding-cn kimi-cn moonshot-cn | https://api.moonshot.cn/v1 | KIMI_CN_API_KEY
minimax mini-max | https://api.minimax.io/anthropic | MINIMAX_API_KEY
minimax-cn minimax-china minimax_cn | https://api.minimaxi.com/anthropic | MINIMAX_CN_API_KEY
minimax-oauth minimax_oauth minimax-oauth-io | https://api.minimax.io/anthropic |
nous nous-portal nousresearch | https://inference-api.nousresearch.com/v1 | NOUS_API_KEY
novita novita-ai novitaai | https://api.novita.ai/openai/v1 | NOVITA_API_KEY
nvidia nvidia-nim | https://integrate.api.nvidia.com/v1 | NVIDIA_API_KEY
ollama-cloud ollama_cloud | https://ollama.com/v1 | OLLAMA_API_KEY
openai-codex codex openai_codex | https://chatgpt.com/… |
opencode-zen opencode opencode_zen zen | https://opencode.ai/… | OPENCODE_ZEN_API_KEY
opencode-go opencode_go go opencode-go-sub | https://opencode.ai/… | OPENCODE_GO_API_KEY
openrouter or | https://openrouter.ai/api/v1 | OPENROUTER_API_KEY
qwen-oauth qwen qwen-portal qwen-cli | https://portal.qwen.ai/v1 | QWEN_API_KEY
stepfun step stepfun-coding-plan | https://api.stepfun.ai/… | STEPFUN_API_KEY
upstage solar | https://api.upstage.ai/v1 | UPSTAGE_API_KEY
vertex google-vertex vertex-ai gcp-vertex | https://aiplatform.googleapis.com |
xai grok x-ai x.ai | https://api.x.ai/v1 | XAI_API_KEY
xiaomi mimo xiaomi-mimo | https://api.xiaomimimo.com/v1 | XIAOMI_API_KEY
zai glm z-ai z.ai zhipu | https://api.z.ai/api/… | GLM_API_KEY ZAI_API_KEY Z_AI_API_KEY`;

/** The providers and aliases that 0.22 has besides. */
const LATER_PROVIDERS = `
actual actual-computer actualcomputer aci | https://api.actual.inc/v1 | ACTUAL_API_KEY
ai-gateway vercel vercel-ai-gateway ai_gateway aigateway | https://ai-gateway.vercel.sh/v1 | AI_GATEWAY_API_KEY
aliyun | https://dashscope-intl.aliyuncs.com/… | DASHSCOPE_API_KEY
alibaba-cn dashscope-cn alibaba-cloud-cn | https://dashscope.aliyuncs.com/… | DASHSCOPE_API_KEY
alibaba-token-plan dashscope-token-plan | https://token-plan.ap-southeast-1.maas.aliyuncs.com/… | ALIBABA_TOKEN_PLAN_API_KEY
alibaba-token-plan-cn dashscope-token-plan-cn | https://token-plan.cn-beijing.maas.aliyuncs.com/… | ALIBABA_TOKEN_PLAN_CN_API_KEY ALIBABA_TOKEN_PLAN_API_KEY
alibaba-coding-plan-cn alibaba-coding-cn dashscope-coding-cn | https://coding.dashscope.aliyuncs.com/v1 | ALIBABA_CODING_PLAN_CN_API_KEY ALIBABA_CODING_PLAN_API_KEY DASHSCOPE_API_KEY
commandcode commandcode-chat commandcode-anthropic commandcode-claude | https://api.commandcode.ai/… | COMMANDCODE_API_KEY
deep-seek | https://api.deepseek.com/v1 | DEEPSEEK_API_KEY
lmstudio | | LM_API_KEY
meta-ai meta muse muse-spark model-api msl | https://api.meta.ai/v1 | MODEL_API_KEY META_API_KEY META_MODEL_API_KEY
minimax-portal minimax-global | https://api.minimax.io/anthropic |
nebius-token-factory nebius nebius-tokenfactory nebius-tf token-factory tokenfactory | https://api.tokenfactory.nebius.com/v1 | NEBIUS_API_KEY NEBIUS_TOKEN_FACTORY_API_KEY
nim build-nvidia nemotron | https://integrate.api.nvidia.com/v1 | NVIDIA_API_KEY
router ramp-router ramp router.com | https://api.router.com/v1 | RAMP_ROUTER_API_KEY ROUTER_API_KEY
solstice solstice-oauth | https://generativelanguage.googleapis.com/… |
tencent-tokenhub | | TOKENHUB_API_KEY
vertexai | https://aiplatform.googleapis.com |`;

interface Provider {
  names: string[];
  endpoint: string | undefined;
  credentials: string[];
}

export function builtInProviders({ has }: HermesRelease): Provider[] {
  return (MODEL_PROVIDERS + (has.laterProviders ? LATER_PROVIDERS : ''))
    .trim()
    .split('\n')
    .map((row) => {
      const [names = [], [endpoint] = [], credentials = []] = row
        .split('|')
        .map((cell) => cell.split(' ').filter(Boolean));
      return { names, endpoint, credentials };
    });
}

/** Hermes also takes these for a model, but a skill that uses one means their own service. */
const SHARED_KEYS = /^(?:GH|GITHUB|HF)_TOKEN$|^GOOGLE_API_KEY$/;
let providerKeys: Set<string> | undefined;

/** Whether a variable of this name pays for Hermes's own model, in any release. */
export function isProviderKey(name: string): boolean {
  providerKeys ??= new Set(`OPENAI_API_KEY${MODEL_PROVIDERS}${LATER_PROVIDERS}`.split(/\s+/));
  return providerKeys.has(name) && name.includes('_') && !SHARED_KEYS.test(name);
}

export const BUILT_IN_MEMORY = new Map<string, MemoryStorage>([
  ['byterover', 'both'],
  ['hindsight', 'both'],
  ['holographic', 'local'],
  ['honcho', 'external'],
  ['mem0', 'external'],
  ['openviking', 'both'],
  ['retaindb', 'both'],
  ['supermemory', 'external'],
]);
