import * as z from 'zod';

export const modelUsageSchema = z.object({
  calls: z.int(),
  tokens: z.int().describe('The sum of the four kinds'),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cacheReadTokens: z.int(),
  cacheWriteTokens: z.int(),
  cost: z.number().describe('In the currency of the configured prices'),
});
