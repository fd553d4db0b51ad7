import type { ModelConfig } from '@dod/config';

export interface TokenCounts {
  /** Those of the prompt that were neither read from a cache nor written to one. */
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
}

export interface PricedTokenUsage extends TokenCounts {
  /** In the currency of the configured prices. */
  cost: number;
}

export const ZERO_TOKEN_USAGE: PricedTokenUsage = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  cost: 0,
};

export const totalTokens = (used: TokenCounts): number =>
  used.inputTokens + used.outputTokens + used.cacheReadTokens + used.cacheWriteTokens;

export const addUsage = (a: PricedTokenUsage, b: PricedTokenUsage): PricedTokenUsage => ({
  inputTokens: a.inputTokens + b.inputTokens,
  outputTokens: a.outputTokens + b.outputTokens,
  cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
  cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
  cost: a.cost + b.cost,
});

export function priceTokens({ provider, prices }: ModelConfig, given: Partial<TokenCounts>): PricedTokenUsage {
  const tokens = { ...ZERO_TOKEN_USAGE, ...given };
  if (!prices) return tokens;
  const { input, output, cache_read: read = provider === 'anthropic' ? input / 10 : input } = prices;
  const millionths =
    tokens.inputTokens * input +
    tokens.outputTokens * output +
    tokens.cacheReadTokens * read +
    tokens.cacheWriteTokens * (prices.cache_write ?? 1.25 * input);
  return { ...tokens, cost: millionths / 1e6 };
}

/** A count as a server reported it. Anything but a plausible one is taken as missing. */
export const parseTokenCount = (count: unknown): number =>
  typeof count === 'number' && count > 0 && count < 1e8 ? Math.ceil(count) : 0;
