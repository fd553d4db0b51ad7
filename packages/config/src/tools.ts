import * as z from 'zod';
import { caseInsensitiveEnum, httpUrl, nonEmpty, positiveDurationSchema, stringMap } from './value-schemas.ts';

const token = nonEmpty.optional().describe('A bearer token');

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
export const toolChoiceKeys = {
  tools: z
    .array(nonEmpty)
    .optional()
    .describe(`What a model may call: names of mcp_servers, or ${TOOL_GROUPS.join(', ')}. Default: all`),
  knowledge_spaces: z.array(nonEmpty).optional().describe('The spaces whose runbooks are used. Default: all'),
};

const labelName = z.string().regex(/^[a-zA-Z_]\w*$/, 'expected the name of a label');

/** At the top level, for the cluster of alerts that have no cluster label, and for each cluster. */
export const logStoreKeys = {
  loki: z
    .strictObject({
      url: httpUrl,
      token,
      tenant: nonEmpty.optional().describe('Sent as X-Scope-OrgID'),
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
      url: httpUrl,
      api_key: nonEmpty.optional(),
      index: nonEmpty.default('logs-*').describe('A name or a pattern. No other is searched'),
      time_field: nonEmpty.default('@timestamp'),
      message_field: nonEmpty.default('message'),
    })
    .optional()
    .describe('Where earlier logs are read, by the diagnosis and by a model'),
};
export type LokiConfig = NonNullable<z.infer<typeof logStoreKeys.loki>>;
export type ElasticsearchConfig = NonNullable<z.infer<typeof logStoreKeys.elasticsearch>>;

export const grafanaPanelKeys = {
  url: httpUrl.optional().describe('Where panels are rendered'),
  token: nonEmpty.optional().describe("A service account's token"),
  org_id: z.int().positive().default(1),
  panels: z
    .array(
      z.strictObject({
        name: nonEmpty.describe('Says to a model what it shows'),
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
  path: nonEmpty.describe('A folder of Markdown files. A relative path starts at this file'),
  space: nonEmpty.default('default').describe('The name by which teams choose it'),
});
export type RunbookFolder = z.infer<typeof runbookFolderConfig>;

/** How an MCP server is reached or started. */
export const mcpAddressKeys = {
  url: httpUrl.optional(),
  transport: caseInsensitiveEnum(['http', 'sse'], { 'streamable-http': 'http', streamable_http: 'http' })
    .prefault('http')
    .describe('With a url: Streamable HTTP, or the older SSE'),
  token,
  headers: stringMap,
  command: nonEmpty.optional().describe('In place of a url: a program that speaks MCP on stdio. No shell runs it'),
  args: z.array(z.string()).default([]),
  env: stringMap.describe('All that it gets beside PATH, HOME and the like'),
};
export type McpAddressConfig = z.infer<z.ZodObject<typeof mcpAddressKeys>>;

export const mcpServerConfig = z
  .strictObject({
    name: z
      .string()
      .regex(/^[a-z][\w-]{0,23}$/i, 'expected up to 24 letters, digits, _ or -')
      .refine((one) => !TOOL_GROUPS.some((group) => group === one), 'built-in tools have that name. Choose another')
      .describe("Begins the names of its tools, and is its name in a team's tools"),
    read_only_tools: z
      .array(nonEmpty)
      .min(1)
      .describe('The only tools that are offered or called. List none that writes'),
    ...mcpAddressKeys,
    clusters: z.array(nonEmpty).optional().describe('The clusters whose incidents may use it. Default: all'),
    timeout: positiveDurationSchema.prefault('15s').describe('For one call'),
  })
  .refine(({ url, command }) => Boolean(url) !== Boolean(command), 'expected either a url or a command');
export type McpServerConfig = z.infer<typeof mcpServerConfig>;
