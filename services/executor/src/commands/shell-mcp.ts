// The shell MCP server, which runs one command on every node and groups the nodes that answered alike.
import { stripVTControlCharacters } from 'node:util';
import type { Config } from '@dod/config';
import type { Redact } from '@dod/observations';
import { connectMcp } from '@dod/tools';
import * as z from 'zod';
import { truncateMiddle } from '../truncate.ts';

/** For all nodes together. Even when each character is escaped, it fits in one message. */
const LONGEST_OUTPUT = 128_000;

/** How a node's `error` begins when the command failed. Otherwise it holds only what a successful one wrote to stderr. */
const FAILURE = /^(?:exit status [1-9]|execution timeout|signal: |request failed)/;

const lines = z.string().nullish();
/** `status` is left out: the server says `success` after a non-zero exit, and `failed` after a mere warning. */
const answer = z.object({
  groups: z.array(z.object({ nodes: z.array(z.string()), output: lines, error: lines })).min(1),
});

/** Colours go first: one in the middle of a secret would hide it from the redactor. */
export const sanitizeOutput = (text: string, redact: Redact): string =>
  redact(stripVTControlCharacters(text).replaceAll('\0', ' ')).toWellFormed();

/** What the nodes printed, redacted. It rejects when the server cannot be reached, or refuses the command. */
export async function runOnNodes(
  { url, token }: NonNullable<Config['shell_mcp']>,
  command: string,
  redact: Redact,
  signal: AbortSignal,
): Promise<{ output: string; nodes: number; failedNodes: number }> {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const client = await connectMcp({ transport: 'http', url, headers }, signal);
  const { isError, text, structured } = await client
    .callTool('execute_command', { command }, signal)
    .finally(() => client.close());
  if (isError) throw new Error(text);
  const groups = answer.safeParse(structured).data?.groups;
  if (!groups) throw new Error('its answer names no nodes');

  const sections = groups.map(({ nodes, output, error }) => {
    const parts = [`== ${nodes.toSorted().join(', ')} ==`, output?.trimEnd(), error && `error: ${error.trimEnd()}`];
    return truncateMiddle(sanitizeOutput(parts.filter(Boolean).join('\n'), redact), LONGEST_OUTPUT / groups.length);
  });
  const countNodes = (some: typeof groups): number => some.reduce((sum, { nodes }) => sum + nodes.length, 0);
  const failedNodes = countNodes(groups.filter(({ error }) => FAILURE.test(error ?? '')));
  return { output: sections.sort().join('\n'), nodes: countNodes(groups), failedNodes };
}
