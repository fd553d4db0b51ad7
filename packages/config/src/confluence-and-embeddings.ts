import * as z from 'zod';
import { httpUrlSchema, nonEmptyStringSchema, positiveDurationSchema, urlHasNoCredentials } from './value-schemas.ts';

const address = httpUrlSchema.refine(urlHasNoCredentials, 'expected no user or password in the address');
const secret = z
  .string()
  .trim()
  .regex(/^[!-~]+$/, 'expected printable ASCII with no spaces');

export const confluenceConfig = z.strictObject({
  url: address.describe('Such as https://acme.atlassian.net/wiki, or that of a Data Center with its context path'),
  email: z
    .email()
    .optional()
    .describe('For Confluence Cloud, the owner of the API token. Leave it out for Data Center'),
  token: secret.describe('An API token, or a personal access token'),
  spaces: z
    .array(z.string().regex(/^[\w~:@.-]+$/, 'expected the key of a space, such as OPS'))
    .min(1)
    .describe('Their keys, which are also the names by which teams choose them'),
  sync_interval: positiveDurationSchema.prefault('15m'),
});
export type ConfluenceConfig = z.infer<typeof confluenceConfig>;

export const embeddingsConfig = z.strictObject({
  base_url: address.describe("Of a server that speaks OpenAI's /embeddings. It usually ends in /v1"),
  model: nonEmptyStringSchema,
  api_key: secret.optional(),
  min_similarity: z
    .number()
    .min(0)
    .max(0.99)
    .default(0.5)
    .describe('The cosine below which a passage is unrelated. It depends on the model'),
});
export type EmbeddingsConfig = z.infer<typeof embeddingsConfig>;
