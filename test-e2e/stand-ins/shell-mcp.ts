import type { IncomingMessage, ServerResponse } from 'node:http';
import { testHttpServer } from '@dod/servers/testing';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import * as z from 'zod';

/** The groups of nodes that answered alike, or the text of a refusal. */
type Answer = { nodes: string[]; output?: string; error?: string }[] | string;

/** The shell MCP server: stateless, with JSON answers and one tool. It records each command, and runs none. */
export async function startShellMcp(first: (command: string) => Answer = () => [{ nodes: ['n1'], output: 'fine\n' }]) {
  const commands: string[] = [];
  let script = first;

  async function serve(request: IncomingMessage, response: ServerResponse) {
    if (request.url !== '/mcp' || request.method !== 'POST') return void response.writeHead(405).end();
    const mcp = new McpServer({ name: 'shell', version: '1' });
    mcp.registerTool('execute_command', { inputSchema: { command: z.string() } }, ({ command }) => {
      commands.push(command);
      const answer = script(command);
      if (typeof answer === 'string') return { isError: true, content: [{ type: 'text', text: answer }] };
      const groups = answer.map((one) => ({
        status: 'success',
        output: '',
        error: '',
        count: one.nodes.length,
        ...one,
      }));
      const structuredContent = { summary: `${groups.length} groups found`, groups };
      return { structuredContent, content: [{ type: 'text', text: JSON.stringify(structuredContent) }] };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
    response.on('close', () => void mcp.close());
    await mcp.connect(transport);
    await transport.handleRequest(request, response);
  }

  const server = await testHttpServer((request, response) => void serve(request, response));
  return {
    /** The `shell_mcp` key of the configuration. */
    config: { url: `${server.url}/mcp` },
    commands,
    answerWith: (next: typeof script) => void (script = next),
    stop: server.stop,
  };
}
