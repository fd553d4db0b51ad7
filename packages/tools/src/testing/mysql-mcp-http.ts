import type { IncomingMessage, ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import { testHttpServer } from '@dod/servers/testing';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { mysqlServer } from './mysql-mcp.mjs';

/** The keys of an `mcp_servers` entry that run the same server as a child process. */
export const MYSQL_MCP_STDIO = {
  command: process.execPath,
  args: [fileURLToPath(new URL('mysql-mcp.mjs', import.meta.url))],
};

/** Streamable HTTP at /mcp and the older SSE at /sse, both with sessions and a bearer token. */
export async function startMysqlMcp() {
  const token = 'mysql-mcp-token';
  const calls: string[] = [];
  const sessions = new Map<string, any>();

  async function serve(request: IncomingMessage, response: ServerResponse) {
    const { pathname, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end('bad token');
    const id = (request.headers['mcp-session-id'] as string | undefined) ?? searchParams.get('sessionId');
    if (id) {
      const session = sessions.get(id);
      if (!session) return response.writeHead(404).end('no such session');
      return session[pathname === '/mcp' ? 'handleRequest' : 'handlePostMessage'](request, response);
    }
    if (pathname === '/sse') {
      const transport = new SSEServerTransport('/messages', response);
      sessions.set(transport.sessionId, transport);
      return mysqlServer(calls).connect(transport);
    }
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (made) => void sessions.set(made, transport),
    });
    await mysqlServer(calls).connect(transport);
    return transport.handleRequest(request, response);
  }

  const server = await testHttpServer((request, response) => void serve(request, response));
  return {
    url: server.url,
    token,
    calls,
    /** Drops every session, as a restart of the server would. */
    forgetSessions: () => sessions.clear(),
    stop: server.stop,
  };
}
