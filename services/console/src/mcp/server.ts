import { Outage, Refusal } from '@dod/runtime';
import { hasRole } from '@dod/teams';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { INTERNAL_ERROR_MESSAGE } from '../http/errors.ts';
import { parseRequestInput, type RequestContext } from '../http/route.ts';
import { MCP_TOOLS, type McpTool } from './tools.ts';

async function callTool(tool: McpTool, args: Record<string, unknown>, call: RequestContext): Promise<CallToolResult> {
  try {
    // The SDK has checked the shape. This refuses the characters that Postgres would.
    parseRequestInput('arguments', z.unknown(), args);
    const result = await tool.run(args, call);
    return { content: [{ type: 'text', text: JSON.stringify(result) }], structuredContent: { ...result } };
  } catch (error) {
    const isForCaller = error instanceof Refusal || error instanceof Outage;
    if (!isForCaller) call.log.error({ tool: tool.name, err: error }, 'failed to answer a request');
    return { isError: true, content: [{ type: 'text', text: isForCaller ? error.message : INTERNAL_ERROR_MESSAGE }] };
  }
}

/** Each request gets a server of its own, with the tools of its caller's role, so any copy of the console can answer it. */
export async function handleMcpRequest(call: RequestContext): Promise<void> {
  const { by, request, response } = call;
  const server = new McpServer({ name: 'dod-agent', version: '1' });
  for (const tool of MCP_TOOLS.filter(({ role }) => hasRole(by, role))) {
    const { name, description, input: inputSchema } = tool;
    server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint: true } }, (args) =>
      callTool(tool, args, call),
    );
  }
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  response.set('Cache-Control', 'no-store').on('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, request.body);
}
