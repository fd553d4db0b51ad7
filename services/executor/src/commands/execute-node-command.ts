// Runs a command that safety-audit has authorised, once.
import { auditCommand } from '@dod/command-audit';
import { findClusterBackend, findClusterConfig } from '@dod/config';
import type { NodeCommandResult } from '@dod/events';
import { truncateText } from '@dod/observations';
import { combineSignalWithTimeout, errorMessage, MINUTE_MS, Refusal, SECOND_MS, text } from '@dod/runtime';
import { type NodeCommand, nodeCommands, runAndAuditRefusal, type Tx } from '@dod/store';
import { and, eq, gt } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { runOnNodes, sanitizeOutput } from './shell-mcp.ts';

const AUTHORIZATION_TTL_MS = MINUTE_MS;
/** The server gives each of its peers 30 s. */
const TIMEOUT_MS = 35 * SECOND_MS;
const LONGEST_ERROR = 300;
const ENTRY = { actor: 'dod-agent', action: 'command.run' };

type Outcome = NodeCommandResult & { nodes?: number; failedNodes?: number };

async function claimCommand(tx: Tx, commandId: string): Promise<NodeCommand> {
  const { id, status, updatedAt } = nodeCommands;
  const since = new Date(tx.now.getTime() - AUTHORIZATION_TTL_MS);
  const [row] = await tx.db
    .update(nodeCommands)
    .set({ status: 'running', updatedAt: tx.now })
    .where(and(eq(id, commandId), eq(status, 'authorised'), gt(updatedAt, since)))
    .returning();
  if (!row)
    throw new Refusal(
      'forbidden',
      text(`Command ${commandId} has no authority to run.`, `命令 ${commandId} 未获授权，不能运行。`),
    );
  const { verdict, reason } = auditCommand(row.command, tx.config.command_audit);
  if (verdict === 'deny')
    throw new Refusal(
      'forbidden',
      text(`Command ${commandId} is denied. ${reason}`, `命令 ${commandId} 被拒绝。${reason}`),
    );
  return row;
}

async function runCommand({ config, processLifetime, redact }: Dependencies, row: NodeCommand): Promise<Outcome> {
  const server = findClusterBackend(config, findClusterConfig(config, row.cluster), 'shell_mcp');
  const failure = (cause: string): NodeCommandResult => ({
    status: 'unavailable',
    reason: `The nodes were not checked. The shell MCP server failed: ${truncateText(sanitizeOutput(cause, redact), LONGEST_ERROR)}`,
  });
  if (!server) return failure("it is not in the executor's configuration");
  const signal = combineSignalWithTimeout(processLifetime.signal, TIMEOUT_MS);
  return runOnNodes(server, row.command, redact, signal).then(
    (answer) => ({ status: 'ran', reason: row.reason, ...answer }),
    (error: unknown) => failure(errorMessage(error)),
  );
}

export async function executeAuthorisedNodeCommand(dependencies: Dependencies, id: string): Promise<NodeCommandResult> {
  const { store } = dependencies;
  const row = await runAndAuditRefusal(store, { ...ENTRY, details: { id } }, () =>
    store.transaction((tx) => claimCommand(tx, id)),
  );
  // What the nodes said is evidence even if they all failed, so the caller still gets it.
  const { nodes = 0, failedNodes = 0, ...result } = await runCommand(dependencies, row);
  const status = failedNodes === nodes ? 'failed' : failedNodes > 0 ? 'partly_failed' : 'ran';
  const ran = status === 'ran';
  await store.transaction(async (tx) => {
    await tx.db
      .update(nodeCommands)
      .set({ status, output: result.output ?? result.reason, updatedAt: tx.now })
      .where(eq(nodeCommands.id, id));
    const { incidentId, cluster, command, decidedBy: approver } = row;
    const failure = failedNodes > 0 ? `It failed on ${failedNodes} of ${nodes} nodes.` : result.reason;
    const details = { id, cluster, command, approver, reason: ran ? undefined : failure };
    tx.audit({ ...ENTRY, result: ran ? 'ok' : 'failed', incidentId, details });
  });
  return result;
}
