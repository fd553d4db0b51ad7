import { SECOND_MS } from '@dod/runtime';
import * as z from 'zod';
import { INVESTIGATING_STATES } from './allowed-incident-states.ts';
import { MAX_SUMMARY_CHARS } from './summaries/fit-lines.ts';
import { summarizeLog } from './summaries/log.ts';
import { defineTool, type Tool } from './tool.ts';
import type { ToolContext } from './tool-context.ts';

const NOT_RUN = { denied: 'denied', awaiting_approval: 'not run until an admin approves', unavailable: 'not run' };

export const createNodeCommandTool = ({ runNodeCommand }: ToolContext): Tool | undefined =>
  runNodeCommand &&
  defineTool({
    name: 'node_command',
    description: 'Runs a read-only shell command, such as df -h, on every node for at most 5 s. It is audited first.',
    parameters: z.object({ command: z.string().trim().min(1).max(2000) }),
    states: INVESTIGATING_STATES,
    // An audit may wait for a model, and then for the slowest node.
    timeoutMs: 80 * SECOND_MS,
    async run({ command }) {
      const { status, reason, advice, output = '' } = await runNodeCommand(command);
      if (status !== 'ran') throw new Error(`${NOT_RUN[status]}: ${[reason, advice].filter(Boolean).join(' ')}`);
      const isLongLog = output.length > MAX_SUMMARY_CHARS && /\b(?:journalctl|dmesg|logs?)\b/.test(command);
      return { source: `nodes/${command}`, raw: output || 'No output.', digest: isLongLog ? summarizeLog : undefined };
    },
  });
