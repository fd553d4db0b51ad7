import { DAY_MS, errorMessage, MAX_RESPONSE_BYTES, raceWithAbort, sdkFetch } from '@dod/runtime';
import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CallToolResult, Tool as ListedTool } from '@modelcontextprotocol/sdk/types.js';

export type McpAddress =
  | { transport: 'http' | 'sse'; url: string; headers?: Record<string, string> | undefined }
  | { transport: 'stdio'; command: string; args: string[]; env: Record<string, string> };

export interface McpToolResult {
  /** The tool ran, and says that it failed. */
  isError: boolean;
  /** Not redacted. */
  text: string;
  structured: unknown;
}

/** One session with a server. Its calls reject when the server cannot be reached, or their signal aborts. */
export interface McpClient {
  listTools(signal: AbortSignal): Promise<ListedTool[]>;
  callTool(name: string, args: Record<string, unknown>, signal: AbortSignal): Promise<McpToolResult>;
  isOpen(): boolean;
  /** Ends the session, and a stdio server with it. */
  close(): Promise<void>;
}

/** The caller's signal sets the real time limit. This only lifts the SDK's default of a minute. */
const LONGEST_CALL_MS = DAY_MS;

async function transportTo(address: McpAddress): Promise<Transport> {
  if (address.transport === 'stdio') {
    const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
    const { command, args, env } = address;
    // Beside `env`, the SDK passes on only HOME, LOGNAME, PATH, SHELL, TERM and USER.
    return new StdioClientTransport({ command, args, env, stderr: 'ignore', maxBufferSize: MAX_RESPONSE_BYTES });
  }
  const options = { requestInit: { headers: address.headers ?? {} }, fetch: sdkFetch };
  if (address.transport === 'sse') {
    const { SSEClientTransport } = await import('@modelcontextprotocol/sdk/client/sse.js');
    return new SSEClientTransport(new URL(address.url), options);
  }
  const { StreamableHTTPClientTransport } = await import('@modelcontextprotocol/sdk/client/streamableHttp.js');
  return new StreamableHTTPClientTransport(new URL(address.url), options);
}

function toResult({ content, structuredContent: structured, isError = false }: CallToolResult): McpToolResult {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    return part.type === 'resource' && 'text' in part.resource ? part.resource.text : `(${part.type} left out)`;
  });
  return { isError, structured, text: parts.join('\n') || JSON.stringify(structured ?? null) };
}

async function listTools(client: Client, signal: AbortSignal): Promise<ListedTool[]> {
  const tools: ListedTool[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listTools({ cursor }, { signal });
    tools.push(...page.tools);
    cursor = page.nextCursor;
  } while (cursor);
  return tools;
}

/** `signal` bounds the handshake only. The SDK is loaded here, on first use. */
export async function connectMcp(address: McpAddress, signal: AbortSignal): Promise<McpClient> {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const client = new Client({ name: 'dod-agent', version: '1' });
  try {
    await raceWithAbort(client.connect(await transportTo(address)), signal);
  } catch (error) {
    await client.close();
    throw new Error(errorMessage(error), { cause: error });
  }
  return {
    listTools: (signal) => listTools(client, signal),
    callTool: async (name, args, signal) =>
      toResult(
        (await client.callTool({ name, arguments: args }, undefined, {
          signal,
          timeout: LONGEST_CALL_MS,
        })) as CallToolResult,
      ),
    isOpen: () => client.transport !== undefined,
    close: () => client.close(),
  };
}
