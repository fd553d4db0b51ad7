import * as z from 'zod';
import { positiveDurationSchema } from './value-schemas.ts';

export const remediationConfig = z.strictObject({
  on_request: z.boolean().default(false).describe('Whether a question that asks for a fix gets a plan to approve'),
  agent: z
    .boolean()
    .default(false)
    .describe('Whether a model proposes the next change when an approved fix does not help. Needs a model'),
  max_steps: z.int().min(2).max(10).default(3).describe("The agent's most changes, the first plan included"),
  timeout: positiveDurationSchema
    .prefault('30m')
    .describe("The agent's time from the first approval, waiting included"),
});
