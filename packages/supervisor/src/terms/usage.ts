/** What a model counts. */
export interface Tokens {
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
}

export interface Usage extends Tokens {
  turns: number;
  tool_calls: number;
  /** Of the replies that had a price. */
  priced_usd: number;
  unpriced_replies: number;
}

export const NO_USAGE: Readonly<Usage> = {
  turns: 0,
  tool_calls: 0,
  input_tokens: 0,
  output_tokens: 0,
  cache_read_tokens: 0,
  cache_write_tokens: 0,
  priced_usd: 0,
  unpriced_replies: 0,
};

export function addUsage(total: Usage, part: Partial<Usage>): Usage {
  for (const key of Object.keys(NO_USAGE) as (keyof Usage)[]) total[key] += part[key] ?? 0;
  return total;
}

export function totalTokens(tokens: Tokens): number {
  const { input_tokens, output_tokens, cache_read_tokens, cache_write_tokens } = tokens;
  return input_tokens + output_tokens + cache_read_tokens + cache_write_tokens;
}
