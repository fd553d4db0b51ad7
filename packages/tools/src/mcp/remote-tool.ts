import type { McpServerConfig } from '@dod/config';
import { type Redact, truncateText } from '@dod/observations';
import type { Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';
import type { JsonSchemaType } from '@modelcontextprotocol/sdk/validation';
import * as z from 'zod';
import { INVESTIGATING_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { McpClient } from './client.ts';

/** The longest tool name that model providers accept. */
const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 400;

export interface McpToolDefinition extends Pick<ListedTool, 'name' | 'description'> {
  parameters: z.ZodType<Record<string, unknown>>;
}

/** Arguments are checked against the server's own JSON Schema, which is also what a model is shown. */
export async function toMcpToolDefinition({ name, description, inputSchema }: ListedTool): Promise<McpToolDefinition> {
  const { AjvJsonSchemaValidator } = await import('@modelcontextprotocol/sdk/validation/ajv');
  const { $schema: _dialect, id: _id, ...schema } = inputSchema;
  const validate = new AjvJsonSchemaValidator().getValidator(schema as JsonSchemaType);
  const parameters = z
    .looseObject({})
    .superRefine((args, context) => {
      const { errorMessage } = validate(args);
      if (errorMessage) context.addIssue(errorMessage);
    })
    .meta(schema);
  return { name, description, parameters };
}

/** Each value is redacted under its key, and JSON that came as one line is given a line for each of its items. */
function formatJsonLines(json: unknown, redact: Redact): string {
  const write = (value: unknown): string =>
    JSON.stringify(value, (key, field: unknown) => (typeof field === 'string' ? redact(field, key) : field));
  if (Array.isArray(json)) return json.map(write).join('\n') || '[]';
  const entries = Object.entries(json as object).flatMap(([key, value]) =>
    (Array.isArray(value) && value.length > 0 ? value : [value]).map((item) => write({ [key]: item })),
  );
  return entries.join('\n') || '{}';
}

function tryParseJson(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function createMcpTool(
  server: McpServerConfig,
  remote: McpToolDefinition,
  call: McpClient['callTool'],
  redact: Redact,
): Tool {
  return defineTool({
    name: `${server.name}_${remote.name}`.replace(/[^\w-]/g, '_').slice(0, LONGEST_NAME),
    description: truncateText(redact(remote.description ?? remote.name), LONGEST_DESCRIPTION),
    parameters: remote.parameters,
    states: INVESTIGATING_STATES,
    timeoutMs: server.timeout,
    async run(args, { signal }) {
      const { isError, text } = await call(remote.name, args, signal);
      if (isError) throw new Error(text);
      const json = tryParseJson(text);
      return {
        source: `${server.name}/${remote.name}`,
        raw: json ? formatJsonLines(json, redact) : text,
        digest(raw) {
          const lines = raw.split('\n');
          const structured = json ? lines.flatMap((line) => tryParseJson(line) ?? []) : undefined;
          return { summary: fitLinesIntoSummary(lines), structured };
        },
      };
    },
  });
}
