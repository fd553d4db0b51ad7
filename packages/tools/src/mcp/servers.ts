import { once } from 'node:events';
import type { Config, McpConnectionConfig, McpServerConfig } from '@dod/config';
import {
  buildHeaders,
  buildUrl,
  type Clock,
  combineSignalWithTimeout,
  errorMessage,
  raceWithAbort,
  SECOND_MS,
  timeoutSignal,
} from '@dod/runtime';
import { INVESTIGATING_STATES } from '../allowed-incident-states.ts';
import type { Tool } from '../tool.ts';
import { isToolEnabled, type McpServerPool, type ToolContext } from '../tool-context.ts';
import { connectMcp, type McpAddress, type McpClient } from './client.ts';
import { createMcpTool, type McpToolDefinition, toMcpToolDefinition } from './remote-tool.ts';

/** An investigation waits this long for a server. One that is slower to start is there for the next. */
const WAIT_MS = 5 * SECOND_MS;
const START_MS = 60 * SECOND_MS;
const RETRY_AFTER_MS = 30 * SECOND_MS;

interface Session {
  client: McpClient;
  /** The server's tools that are listed in `read_only_tools`. */
  tools: McpToolDefinition[];
}

export function toMcpAddress(config: McpConnectionConfig): McpAddress {
  const { url, transport, token, headers, command = '', args, env } = config;
  if (!url) return { transport: 'stdio', command, args, env };
  return {
    transport,
    url: buildUrl({ url }).href,
    headers: buildHeaders({ url, token, headers }) as Record<string, string>,
  };
}

export async function openMcpSession(server: McpServerConfig, signal: AbortSignal): Promise<Session> {
  const client = await connectMcp(toMcpAddress(server), signal);
  try {
    const listed = (await client.listTools(signal)).filter(({ name }) => server.read_only_tools.includes(name));
    return { client, tools: await Promise.all(listed.map(toMcpToolDefinition)) };
  } catch (error) {
    await client.close();
    throw error;
  }
}

interface Attempt {
  session: Promise<Session>;
  /** Shared by all who wait, so that a server that hangs delays only the first. */
  waitLimit: AbortSignal;
  opened?: Session;
  failedAt?: number;
}

export function createMcpServerPool(config: Config, clock: Clock): McpServerPool {
  const stopping = new AbortController();
  const attempts = new Map<McpServerConfig, Attempt>();

  function connect(server: McpServerConfig): Attempt {
    stopping.signal.throwIfAborted();
    const known = attempts.get(server);
    const isDue = clock().getTime() - (known?.failedAt ?? Infinity) >= RETRY_AFTER_MS;
    if (known && !isDue && known.opened?.client.isOpen() !== false) return known;
    const session = openMcpSession(server, combineSignalWithTimeout(stopping.signal, START_MS));
    const attempt: Attempt = { session, waitLimit: timeoutSignal(WAIT_MS) };
    session.then(
      (opened) => Object.assign(attempt, { opened }),
      () => Object.assign(attempt, { failedAt: clock().getTime() }),
    );
    attempts.set(server, attempt);
    return attempt;
  }

  /** A server that has restarted has forgotten the session. The tools only read, so the call is made once more. */
  function createCaller(server: McpServerConfig): McpClient['callTool'] {
    return async (name, args, signal) => {
      const { client } = await connect(server).session;
      try {
        return await client.callTool(name, args, signal);
      } catch (error) {
        const isAnswer = (error as Error).name === 'McpError' && client.isOpen();
        if (signal.aborted || isAnswer) throw error;
        await client.close();
        return (await connect(server).session).client.callTool(name, args, signal);
      }
    };
  }

  async function loadTools(server: McpServerConfig, { redact }: ToolContext): Promise<Tool[]> {
    const { session, opened, failedAt, waitLimit: patience } = connect(server);
    const { tools } = await (opened || failedAt !== undefined ? session : raceWithAbort(session, patience));
    return tools.map((remote) => createMcpTool(server, remote, createCaller(server), redact));
  }

  async function close(): Promise<void> {
    stopping.abort(new Error('dod-agent is stopping'));
    await Promise.allSettled([...attempts.values()].map(async ({ session }) => (await session).client.close()));
  }

  return {
    async toolsFor(context) {
      const { cluster, state } = context;
      const wanted = config.mcp_servers.filter(
        ({ name, clusters }) =>
          isToolEnabled(context, name) &&
          (!state || INVESTIGATING_STATES.includes(state)) &&
          (!clusters || clusters.includes(cluster?.name ?? '')),
      );
      const unavailable: string[] = [];
      const lists = wanted.map((server) =>
        loadTools(server, context).catch((error) => {
          unavailable.push(`The MCP server ${server.name} is not available: ${errorMessage(error)}`);
          return [];
        }),
      );
      return { tools: (await Promise.all(lists)).flat(), unavailable };
    },
    close,
    async closeOn(signal) {
      if (!signal.aborted) await once(signal, 'abort');
      await close();
    },
  };
}
