import type { ProcedureBackendSettings } from '@dod/config';
import { errorMessage, Refusal, text } from '@dod/runtime';
import { connectMcp, type McpClient, toMcpAddress } from '@dod/tools';
import { type ActionBackend, requireBackendRoute } from './backend.ts';
import { findErrorMessage, findReportedFailure, parseResponseValues } from './parse-output.ts';
import { fillJsonTemplate } from './templates.ts';

/** Calls the tool that the skill file names for an action, and no other. A call is never sent twice. */
export function createMcpBackend({ mcp }: ProcedureBackendSettings): ActionBackend {
  let session: McpClient | undefined;

  async function close(): Promise<void> {
    const closing = session;
    session = undefined;
    await closing?.close();
  }

  /** Lists the tools before each call, which detects an expired session while it is still safe to reconnect. */
  async function ensureSession(tools: string[], signal: AbortSignal): Promise<McpClient> {
    if (!mcp)
      throw new Refusal(
        'invalid',
        text(
          'This procedure has no MCP server. Set its mcp, under procedures',
          '此流程没有 MCP 服务器。请在 procedures 下设置它的 mcp',
        ),
      );
    let client = session;
    let listed = await client?.listTools(signal).catch(() => undefined);
    if (!client || !listed) {
      try {
        await close();
        session = client = await connectMcp(toMcpAddress(mcp), signal);
        listed = await client.listTools(signal);
      } catch (error) {
        throw new Error(`The MCP server is not available: ${errorMessage(error)}`);
      }
    }
    const missing = tools.filter((tool) => !listed.some(({ name }) => name === tool));
    if (missing.length > 0) throw new Error(`The MCP server has no tool named ${missing.join(', ')}`);
    return client;
  }

  return {
    close,
    async check(routes, signal) {
      await ensureSession([...new Set(routes.flatMap((route) => route.mcp?.tool ?? []))], signal);
    },
    async run(call) {
      const { tool: toolName, input } = requireBackendRoute(call, 'mcp');
      const args = fillJsonTemplate(input, call) as Record<string, unknown>;
      const client = await ensureSession([toolName], call.signal);
      try {
        const { isError, text: output, structured } = await client.callTool(toolName, args, call.signal);
        const values = parseResponseValues(output, structured);
        const error = isError ? (findErrorMessage(values) ?? output) : findReportedFailure(values);
        return { toolName, outcome: isError || error ? 'failed' : 'ok', values, output, error };
      } catch (error) {
        const isAnswer = (error as Error).name === 'McpError' && client.isOpen() && !call.signal.aborted;
        if (!isAnswer) await close();
        return {
          toolName,
          outcome: isAnswer ? 'failed' : 'unknown',
          output: errorMessage(error),
          error: errorMessage(error),
        };
      }
    },
  };
}
