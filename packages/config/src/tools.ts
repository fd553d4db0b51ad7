import * as z from 'zod';
import {
  caseInsensitiveEnum,
  httpUrlSchema,
  nonEmptyStringSchema,
  positiveDurationSchema,
  stringMapSchema,
} from './value-schemas.ts';

const token = nonEmptyStringSchema.optional().describe('A bearer token');

/** The names by which teams choose built-in tools. */
export const TOOL_GROUPS = [
  'kubernetes',
  'helm',
  'prometheus',
  'loki',
  'elasticsearch',
  'grafana',
  'history',
  'runbooks',
  'duty',
  'node_commands',
] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];

/** At the top level, and for each team. */
export const toolChoiceSchemaFields = {
  tools: z
    .array(nonEmptyStringSchema)
    .optional()
    .describe(`What a model may call: names of mcp_servers, or ${TOOL_GROUPS.join(', ')}. Default: all`),
  knowledge_spaces: z
    .array(nonEmptyStringSchema)
    .optional()
    .describe('The spaces whose runbooks are used. Default: all'),
};

const labelName = z.string().regex(/^[a-zA-Z_]\w*$/, 'expected the name of a label');

/** At the top level, for the cluster of alerts that have no cluster label, and for each cluster. */
export const logStoreSchemaFields = {
  loki: z
    .strictObject({
      url: httpUrlSchema,
      token,
      tenant: nonEmptyStringSchema.optional().describe('Sent as X-Scope-OrgID'),
      labels: z
        .strictObject({
          namespace: labelName.default('namespace'),
          pod: labelName.default('pod'),
          container: labelName.default('container'),
        })
        .prefault({})
        .describe('The labels that say which container wrote a line'),
    })
    .optional()
    .describe('Where earlier logs are read, by the diagnosis and by a model'),
  elasticsearch: z
    .strictObject({
      url: httpUrlSchema,
      api_key: nonEmptyStringSchema.optional(),
      index: nonEmptyStringSchema.default('logs-*').describe('A name or a pattern. No other is searched'),
      time_field: nonEmptyStringSchema.default('@timestamp'),
      message_field: nonEmptyStringSchema.default('message'),
    })
    .optional()
    .describe('Where earlier logs are read, by the diagnosis and by a model'),
};
export type LokiConfig = NonNullable<z.infer<typeof logStoreSchemaFields.loki>>;
export type ElasticsearchConfig = NonNullable<z.infer<typeof logStoreSchemaFields.elasticsearch>>;

export const grafanaPanelSchemaFields = {
  url: httpUrlSchema.optional().describe('Where panels are rendered'),
  token: nonEmptyStringSchema.optional().describe("A service account's token"),
  org_id: z.int().positive().default(1),
  panels: z
    .array(
      z.strictObject({
        name: nonEmptyStringSchema.describe('Says to a model what it shows'),
        dashboard: z
          .string()
          .regex(/^[\w-]+$/, "expected the dashboard's uid")
          .describe("The dashboard's uid"),
        panel: z.int().nonnegative().describe("The panel's id"),
      }),
    )
    .default([])
    .describe('The panels that a model may ask for'),
};

export const runbookFolderConfig = z.strictObject({
  path: nonEmptyStringSchema.describe('A folder of Markdown files. A relative path starts at this file'),
  space: nonEmptyStringSchema.default('default').describe('The name by which teams choose it'),
});
export type RunbookFolderConfig = z.infer<typeof runbookFolderConfig>;

/** How an MCP server is reached or started. */
export const mcpConnectionSchemaFields = {
  url: httpUrlSchema.optional(),
  transport: caseInsensitiveEnum(['http', 'sse'], { 'streamable-http': 'http', streamable_http: 'http' })
    .prefault('http')
    .describe('With a url: Streamable HTTP, or the older SSE'),
  token,
  headers: stringMapSchema,
  command: nonEmptyStringSchema
    .optional()
    .describe('In place of a url: a program that speaks MCP on stdio. No shell runs it'),
  args: z.array(z.string()).default([]),
  env: stringMapSchema.describe('All that it gets beside PATH, HOME and the like'),
};
export type McpConnectionConfig = z.infer<z.ZodObject<typeof mcpConnectionSchemaFields>>;

export const mcpServerConfig = z
  .strictObject({
    name: z
      .string()
      .regex(/^[a-z][\w-]{0,23}$/i, 'expected up to 24 letters, digits, _ or -')
      .refine((one) => !TOOL_GROUPS.some((group) => group === one), 'built-in tools have that name. Choose another')
      .describe("Begins the names of its tools, and is its name in a team's tools"),
    read_only_tools: z
      .array(nonEmptyStringSchema)
      .min(1)
      .describe('The only tools that are offered or called. List none that writes'),
    ...mcpConnectionSchemaFields,
    clusters: z
      .array(nonEmptyStringSchema)
      .optional()
      .describe('The clusters whose incidents may use it. Default: all'),
    timeout: positiveDurationSchema.prefault('15s').describe('For one call'),
  })
  .refine(({ url, command }) => Boolean(url) !== Boolean(command), 'expected either a url or a command');
export type McpServerConfig = z.infer<typeof mcpServerConfig>;
