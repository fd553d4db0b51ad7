// Commands that wait for an admin: the notice, the decision, and their end when nobody decides.
import { auditCommand } from '@dod/command-audit';
import { DAY_MS, HOUR_MS, joinSentences, MINUTE_MS, Refusal, text, untranslatedText } from '@dod/runtime';
import { type NodeCommand, nodeCommands, queueChatReply, runAndAuditRefusal, type Tx } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { and, eq, inArray, lt } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { findCommandsBlockedReason } from './blocked-reason.ts';
import { dispatchNodeCommand } from './dispatch.ts';
import { buildCommandApprovalCard, COMMAND_OUTCOME_UNKNOWN_MESSAGE, formatCommandApprovalNotice } from './messages.ts';

export const COMMAND_APPROVAL_TIMEOUT_MS = HOUR_MS;
const RUN_TIMEOUT_MS = 5 * MINUTE_MS;
const RETENTION_MS = 7 * DAY_MS;

/** Sends each admin a direct message. With no admins, it goes to the chat's default group. */
export async function notifyAdminsOfPendingCommand(tx: Tx, row: NodeCommand): Promise<void> {
  const { users, seatalk, slack, language } = tx.config;
  const channel = seatalk ? 'seatalk' : slack && 'slack';
  const group = seatalk ? seatalk.default_group : slack?.default_channel;
  if (!channel) return;
  const admins = users.filter(({ role }) => role === 'admin').map(({ email }) => ({ email }));
  for (const [index, target] of (admins.length === 0 && group ? [{ group }] : admins).entries())
    await queueChatReply(tx, {
      key: `${row.id}:${index}`,
      channel,
      target,
      text: formatCommandApprovalNotice(row, language),
      card: buildCommandApprovalCard(row, language),
    });
}

interface Decision {
  by: Principal;
  commandId: string;
  approve: boolean;
  reason?: string;
}

async function lockWaiting(tx: Tx, id: string): Promise<NodeCommand> {
  const [row] = await tx.db.select().from(nodeCommands).where(eq(nodeCommands.id, id)).for('update');
  if (!row)
    throw new Refusal(
      'not_found',
      text(`There is no command ${id}. List them with: dod commands`, `没有命令 ${id}。请用 dod commands 查看。`),
    );
  const isLate = row.status === 'waiting' && tx.now.getTime() - row.createdAt.getTime() > COMMAND_APPROVAL_TIMEOUT_MS;
  const status = isLate ? 'expired' : row.status;
  if (status !== 'waiting')
    throw new Refusal(
      'conflict',
      joinSentences(
        text(
          `Command ${id} is not waiting: its status is ${status}.`,
          `命令 ${id} 没有在等待批准，其状态是 ${status}。`,
        ),
        row.decidedBy ? text(`${row.decidedBy} has decided on it.`, `${row.decidedBy} 已经处理。`) : undefined,
      ),
    );
  return row;
}

export async function handleNodeCommandDecision(
  dependencies: Dependencies,
  decision: Decision,
): Promise<Record<string, never>> {
  const { store, config } = dependencies;
  const { by, commandId: id, approve, reason } = decision;
  const entry = { actor: by.name, action: approve ? 'command.approve' : 'command.reject', details: { id, reason } };
  const action = approve ? text('approve a command', '批准命令') : text('reject a command', '拒绝命令');
  const decided = await runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, approve ? 'admin' : 'operator', action);
      const row = await lockWaiting(tx, id);
      // The rules may have changed while it waited.
      const audit = auditCommand(row.command, config.command_audit, config.language);
      const refusal =
        approve &&
        (audit.verdict === 'deny'
          ? untranslatedText(audit.reason)
          : await findCommandsBlockedReason(tx.db, config, row));
      if (refusal)
        throw new Refusal(
          'conflict',
          joinSentences(text(`Command ${id} cannot run.`, `命令 ${id} 不能运行。`), refusal),
        );
      await tx.db
        .update(nodeCommands)
        .set({ status: approve ? 'authorised' : 'rejected', decidedBy: by.name, updatedAt: tx.now })
        .where(eq(nodeCommands.id, id));
      tx.audit({ ...entry, incidentId: row.incidentId, details: { ...entry.details, command: row.command } });
      return row;
    }),
  );
  if (approve) await dispatchNodeCommand(dependencies, decided);
  return {};
}

/** Ends what nobody decided and what a crash left behind, and forgets old output. The audit log keeps the rest. */
export function expireNodeCommands({ store }: Dependencies): Promise<void> {
  return store.transaction(async (tx) => {
    const { id, incidentId, status, createdAt, updatedAt } = nodeCommands;
    const ago = (ms: number): Date => new Date(tx.now.getTime() - ms);
    const expired = await tx.db
      .update(nodeCommands)
      .set({ status: 'expired', updatedAt: tx.now })
      .where(and(eq(status, 'waiting'), lt(createdAt, ago(COMMAND_APPROVAL_TIMEOUT_MS))))
      .returning({ id, incidentId });
    const lost = await tx.db
      .update(nodeCommands)
      .set({ status: 'failed', output: COMMAND_OUTCOME_UNKNOWN_MESSAGE, updatedAt: tx.now })
      .where(and(inArray(status, ['authorised', 'running']), lt(updatedAt, ago(RUN_TIMEOUT_MS))))
      .returning({ id, incidentId });
    for (const { incidentId, ...details } of [...expired, ...lost])
      tx.audit({ actor: 'dod-agent', action: 'command.expire', incidentId, details });
    await tx.db.delete(nodeCommands).where(lt(createdAt, ago(RETENTION_MS)));
  });
}
