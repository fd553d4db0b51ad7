// An MCP server of the kind that a database team runs, made with the SDK. Run as a program, it speaks on stdio.
import { fileURLToPath } from 'node:url';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

/** `calls` gets the name of each tool that is called. */
export function mysqlServer(calls = []) {
  const server = new McpServer({ name: 'mysql', version: '1' });
  const add = (name, inputSchema, answer) =>
    server.registerTool(name, { description: `MySQL: ${name}`, inputSchema }, async (args) => {
      calls.push(name);
      return { content: [{ type: 'text', text: JSON.stringify(await answer(args)) }] };
    });
  add('slow_queries', { limit: z.int().min(1).default(10) }, ({ limit }) =>
    [
      { seconds: 412, query: 'UPDATE orders SET archived = 1' },
      { seconds: 9, query: 'SELECT * FROM carts' },
    ].slice(0, limit),
  );
  add('replication_status', {}, () => ({ seconds_behind: 380, source_password: 'planted-in-mysql' }));
  add('kill_query', { id: z.int() }, () => ({ killed: true }));
  add('about', {}, () => ({ pid: process.pid, variables: Object.keys(process.env).join(' ') }));
  add('hang', {}, () => new Promise(() => {}));
  add('fail', {}, () => Promise.reject(new Error('the replica is not reachable')));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await mysqlServer().connect(new StdioServerTransport());
