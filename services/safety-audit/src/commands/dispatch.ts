import { executeAuthorizedCommandRequest, type NodeCommandResult } from '@dod/events';
import { Outage, SECOND_MS } from '@dod/runtime';
import { type NodeCommand, nodeCommands } from '@dod/store';
import { and, eq } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';

const TIMEOUT_MS = 40 * SECOND_MS;

/** Hands an authorised command to the executor. If that is unavailable, the authority is taken back, so nothing runs late. */
export async function dispatchNodeCommand(
  { bus, store }: Dependencies,
  { id, incidentId }: NodeCommand,
): Promise<NodeCommandResult> {
  try {
    return await bus.ask(executeAuthorizedCommandRequest, { commandId: id }, TIMEOUT_MS);
  } catch (error) {
    if (!(error instanceof Outage)) throw error;
    const reason = `The nodes were not checked. ${error.message}`;
    await store.transaction(async (tx) => {
      await tx.db
        .update(nodeCommands)
        .set({ status: 'failed', output: reason, updatedAt: tx.now })
        .where(and(eq(nodeCommands.id, id), eq(nodeCommands.status, 'authorised')));
      tx.audit({ actor: 'dod-agent', action: 'command.run', result: 'failed', incidentId, details: { id, reason } });
    });
    return { status: 'unavailable', reason };
  }
}
