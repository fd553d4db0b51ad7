import * as z from 'zod';
import {
  caseInsensitiveEnum,
  httpUrlSchema,
  nonEmptyStringSchema,
  positiveDurationSchema,
  stringMapSchema,
  urlHasNoCredentials,
} from './value-schemas.ts';

const price = z.number().nonnegative();

const modelConfig = z
  .strictObject({
    provider: caseInsensitiveEnum(['anthropic', 'openai']).describe(
      'The wire protocol. DeepSeek, vLLM and Ollama speak openai',
    ),
    model: nonEmptyStringSchema,
    base_url: httpUrlSchema
      .refine(urlHasNoCredentials, 'expected no user or password in the address. Use api_key')
      .optional()
      .describe("Required for openai, and usually ends in /v1. Default for anthropic: Anthropic's own"),
    api_key: z
      .string()
      .trim()
      .regex(/^[!-~]*$/, 'expected a key of printable ASCII with no spaces')
      .optional()
      .describe('Never taken from the environment, except through ${NAME}'),
    context_tokens: z
      .int()
      .min(4096)
      .optional()
      .describe('What the server holds, prompt and answer together. Default: 32768, or 200000 for anthropic'),
    max_output_tokens: z
      .int()
      .min(64)
      .optional()
      .describe('The longest answer, thoughts included. Default: a quarter of the context, at most 8000'),
    timeout: positiveDurationSchema
      .refine((ms) => ms <= 3_600_000, 'expected at most 1h')
      .prefault('2m')
      .describe('For one call, with its retries'),
    prices: z
      .strictObject({
        input: price,
        output: price,
        cache_read: price.optional().describe('Default: the input price, or a tenth of it for anthropic'),
        cache_write: price.optional().describe('Default: 1.25 times the input price'),
      })
      .optional()
      .describe('For a million tokens, in any one currency. Without them a call costs 0'),
    extra_body: z.record(z.string(), z.json()).default({}).describe('Further fields for each request'),
  })
  .refine(({ provider, base_url: url }) => provider !== 'openai' || url !== undefined, {
    path: ['base_url'],
    error: 'is required for openai, so that a key goes only to the server that it is for',
  })
  .refine(({ provider, base_url: url, api_key: key }) => provider !== 'anthropic' || Boolean(url ?? key), {
    path: ['api_key'],
    error: "is required for Anthropic's own API",
  });
export type ModelConfig = z.infer<typeof modelConfig>;

export const modelsConfig = z
  .strictObject({
    light: modelConfig.optional().describe('For small jobs. When only one model is given, it serves as both'),
    power: modelConfig.optional().describe('For investigations'),
    budgets: z
      .strictObject({
        tokens_per_investigation: z
          .int()
          .nonnegative()
          .default(300_000)
          .describe('The most tokens for one investigation, or for one question'),
        tokens_per_day: z.int().nonnegative().default(5_000_000).describe('In any 24 hours, over all copies'),
        cost_per_investigation: price.optional().describe('In the currency of prices'),
        cost_per_day: price.optional().describe('The most that any 24 hours may cost, in the currency of prices'),
      })
      .prefault({}),
  })
  .superRefine(({ budgets, ...models }, context) => {
    if (budgets.cost_per_day === undefined && budgets.cost_per_investigation === undefined) return;
    for (const [tier, model] of Object.entries(models)) {
      const message = 'needs prices, since a budget of cost is set. Give 0 for a model that is free';
      if (model && !model.prices) context.addIssue({ code: 'custom', path: [tier], message });
    }
  });
export type ModelBudgets = z.infer<typeof modelsConfig>['budgets'];

export const otlpTraceExportConfig = z.strictObject({
  url: httpUrlSchema.describe('The whole OTLP/HTTP address, which usually ends in /v1/traces'),
  headers: stringMapSchema.describe('Such as Authorization'),
  content: z.boolean().default(true).describe('Whether spans carry prompts, answers and tool output, all redacted'),
});
