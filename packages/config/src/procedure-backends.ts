import * as z from 'zod';
import { mcpConnectionSchemaFields } from './tools.ts';
import { httpUrlSchema, nonEmptyStringSchema, stringMapSchema } from './value-schemas.ts';

/** Where one procedure's actions run. */
export const procedureBackendSchemaFields = {
  workdir: nonEmptyStringSchema
    .optional()
    .describe("The folder that holds the team's script. A relative path starts at this file"),
  script: z
    .string()
    .regex(/^[^/\\]+\.(sh|ps1)$/i, 'expected the name of a .sh or .ps1 file in workdir')
    .optional()
    .describe('Default: deploy.sh, or deploy.ps1 when it is the only one'),
  env: stringMapSchema.describe('All that the script gets beside PATH, HOME and the like'),
  mcp: z
    .strictObject(mcpConnectionSchemaFields)
    .refine(({ url, command }) => Boolean(url) !== Boolean(command), 'expected either a url or a command')
    .optional()
    .describe('The MCP server. Only the tools that the skill file names are called'),
  http: z
    .strictObject({
      url: httpUrlSchema.describe("The skill file's paths are added to it"),
      token: nonEmptyStringSchema.optional().describe('A bearer token'),
      headers: stringMapSchema,
    })
    .optional(),
  redis: z
    .strictObject({ url: z.url({ protocol: /^rediss?$/, error: 'expected a redis:// or rediss:// address' }) })
    .optional(),
  fake: z
    .strictObject({
      fail: z
        .array(nonEmptyStringSchema)
        .default([])
        .describe('Actions that fail in a rehearsal: ACTION, or ACTION@TARGET'),
    })
    .prefault({}),
};
export type ProcedureBackendSettings = z.infer<z.ZodObject<typeof procedureBackendSchemaFields>>;
