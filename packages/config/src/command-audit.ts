import * as z from 'zod';
import { httpUrlSchema, nonEmptyStringSchema } from './value-schemas.ts';

const command = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^[^;&|<>`'"$]*$/, 'expected one program and its arguments, with no quotes, pipes or other shell syntax')
  .describe('A program and its arguments. * stands for any part of one word');

const rules = z
  .array(
    z.preprocess(
      (rule) => (typeof rule === 'string' ? { command: rule } : rule),
      z.strictObject({ command, advice: nonEmptyStringSchema.optional().describe('Said with a review or a denial') }),
    ),
  )
  .default([]);

export const commandAuditConfig = z.strictObject({
  allow: rules.describe('Commands of your own that only read. A last ... stands for any further arguments'),
  review: rules.describe('Commands that always wait for an admin'),
  deny: rules.describe('Commands that never run'),
  secret_paths: z
    .array(z.string().regex(/[^/\s]/, 'expected a path or a file name'))
    .default([])
    .describe('Further files and folders that hold credentials. * stands for any part of one name'),
  trust_model: z
    .boolean()
    .default(false)
    .describe('Run a command under review when the light model rates it safe. A log line can mislead a model'),
});
export type CommandAuditRules = Omit<z.infer<typeof commandAuditConfig>, 'trust_model'>;

/** At the top level, for the cluster of alerts that have no cluster label, and for each cluster. */
export const shellMcpConfig = z
  .strictObject({
    url: httpUrlSchema.describe('Such as https://node-1:8090/mcp'),
    token: nonEmptyStringSchema.optional().describe('A bearer token, for a proxy in front of it'),
  })
  .optional()
  .describe('The shell MCP server, which runs audited commands on the nodes');
