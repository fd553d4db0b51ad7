// A request to run a shell command on the nodes: the audit, the model's review, and who may authorise it.
import { randomBytes } from 'node:crypto';
import { type AuditVerdict, auditCommand, MAX_COMMAND_LENGTH, matchesReviewRule } from '@dod/command-audit';
import type { NodeCommandResult } from '@dod/events';
import { type Db, type NodeCommand, nodeCommands, readSetting, type Tx, takeAdvisoryLock } from '@dod/store';
import { and, desc, eq, gt, inArray, isNotNull, or, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { COMMAND_APPROVAL_TIMEOUT_MS, notifyAdminsOfPendingCommand } from './approval.ts';
import { findCommandsBlockedReason } from './blocked-reason.ts';
import { dispatchNodeCommand } from './dispatch.ts';
import { COMMAND_HOLDS_SECRET_MESSAGE, TOO_MANY_PENDING_COMMANDS_MESSAGE } from './messages.ts';
import { type ModelCommandReview, reviewCommandWithModel, UNRATED_COMMAND_REVIEW } from './model-review.ts';

interface Request {
  incidentId?: string;
  cluster: string;
  command: string;
}
type Audited = Pick<NodeCommand, 'incidentId' | 'cluster' | 'command' | 'reason' | 'advice'> & {
  verdict: AuditVerdict;
};

/** Limits the waiting commands, so that a misled model cannot flood the admins. */
const MAX_WAITING = 10;

function audit({ config, redact }: Dependencies, { incidentId, cluster, command }: Request): Audited {
  const found = auditCommand(command, config.command_audit, config.language);
  const redacted = redact(command);
  // What is stored is what runs, and a secret is never stored.
  const { verdict, reason, advice } =
    redacted === command ? found : { verdict: 'deny' as const, ...COMMAND_HOLDS_SECRET_MESSAGE };
  const storable = redacted.slice(0, MAX_COMMAND_LENGTH).replaceAll('\0', '\ufffd').toWellFormed();
  return { incidentId: incidentId ?? null, cluster, command: storable, verdict, reason: redact(reason), advice };
}

/** The same request, if it was put to the admins lately. They are not asked twice. */
async function findRecentDuplicate(db: Db, now: Date, asked: Audited): Promise<NodeCommand | undefined> {
  const { cluster, command, incidentId, createdAt, status, decidedBy } = nodeCommands;
  const [row] = await db
    .select()
    .from(nodeCommands)
    .where(
      and(
        gt(createdAt, new Date(now.getTime() - COMMAND_APPROVAL_TIMEOUT_MS)),
        eq(cluster, asked.cluster),
        eq(command, asked.command),
        sql`${incidentId} is not distinct from ${asked.incidentId}`,
        or(eq(status, 'waiting'), and(isNotNull(decidedBy), inArray(status, ['rejected', 'ran', 'partly_failed']))),
      ),
    )
    .orderBy(desc(createdAt));
  return row;
}

function toResult(row: NodeCommand): NodeCommandResult {
  const { id, status, reason, rating, opinion, alternative, decidedBy, updatedAt } = row;
  const advice = alternative ? `Try: ${alternative}` : row.advice;
  if (status === 'ran' || status === 'partly_failed')
    return {
      status: 'ran',
      reason,
      output: `From a run at ${updatedAt.toISOString()}, which an admin approved:\n${row.output}`,
    };
  if (status === 'rejected') return { status: 'denied', reason: `${decidedBy} rejected it.`, advice };
  if (status === 'waiting')
    return { status: 'awaiting_approval', reason: `${reason} To run it: dod commands approve ${id}.`, advice };
  return { status: 'denied', reason: rating ? `${reason} The model rates it ${rating}: ${opinion}` : reason, advice };
}

async function chooseStatus(
  tx: Tx,
  { verdict, command }: Audited,
  { rating }: ModelCommandReview,
): Promise<NodeCommand['status']> {
  if (verdict !== 'review') return verdict === 'allow' ? 'authorised' : 'denied';
  if (rating === 'dangerous') return 'denied';
  const rules = tx.config.command_audit;
  const isTrusted = rating === 'safe' && rules.trust_model && !matchesReviewRule(command, rules);
  return isTrusted && !(await readSetting(tx.db, 'pause'))?.paused ? 'authorised' : 'waiting';
}

function record(
  tx: Tx,
  { incidentId, ...asked }: Audited,
  outcome: { status: string } & Record<string, unknown>,
): void {
  const result = ['authorised', 'waiting', 'ran', 'partly_failed'].includes(outcome.status) ? 'ok' : 'refused';
  tx.audit({ actor: 'dod-agent', action: 'command.audit', result, incidentId, details: { ...asked, ...outcome } });
}

function refuseAsUnavailable(tx: Tx, asked: Audited, reason: string): NodeCommandResult {
  record(tx, asked, { status: 'unavailable', obstacle: reason });
  return { status: 'unavailable', reason };
}

/** The answer, if there is one that needs no new row. */
async function findImmediateResult(tx: Tx, asked: Audited): Promise<NodeCommandResult | undefined> {
  if (asked.verdict === 'deny') return undefined;
  const obstacle = await findCommandsBlockedReason(tx.db, tx.config, asked);
  if (obstacle) return refuseAsUnavailable(tx, asked, obstacle.en);
  const row = asked.verdict === 'review' && (await findRecentDuplicate(tx.db, tx.now, asked));
  if (!row) return undefined;
  record(tx, asked, { id: row.id, status: row.status, repeated: true });
  return toResult(row);
}

async function insertCommand(
  tx: Tx,
  asked: Audited,
  rated: ModelCommandReview,
): Promise<NodeCommand | NodeCommandResult> {
  const status = await chooseStatus(tx, asked, rated);
  if (status === 'waiting') {
    await takeAdvisoryLock(tx, 'waiting commands');
    const meanwhile = await findImmediateResult(tx, asked);
    if (meanwhile) return meanwhile;
    const waiting = await tx.db.$count(nodeCommands, eq(nodeCommands.status, 'waiting'));
    if (waiting >= MAX_WAITING)
      return refuseAsUnavailable(tx, asked, `${asked.reason} ${TOO_MANY_PENDING_COMMANDS_MESSAGE}`);
  }
  const id = `cmd-${randomBytes(5).toString('hex')}`;
  const row = { ...asked, ...rated, id, status, createdAt: tx.now, updatedAt: tx.now, decidedBy: null, output: null };
  await tx.db.insert(nodeCommands).values(row);
  record(tx, asked, { id, status, ...rated });
  if (status === 'waiting') await notifyAdminsOfPendingCommand(tx, row);
  return row;
}

export async function handleNodeCommandRequest(
  dependencies: Dependencies,
  request: Request,
): Promise<NodeCommandResult> {
  const { store, log } = dependencies;
  const asked = audit(dependencies, request);
  const known = await store.transaction((tx) => findImmediateResult(tx, asked));
  if (known) return known;

  const rated = asked.verdict === 'review' ? await reviewCommandWithModel(dependencies, asked) : UNRATED_COMMAND_REVIEW;
  const row = await store.transaction((tx) => insertCommand(tx, asked, rated));
  if (!('id' in row)) return row;
  if (row.status === 'waiting') log.warn({ incident: row.incidentId, id: row.id }, 'a command waits for an admin');
  return row.status === 'authorised' ? dispatchNodeCommand(dependencies, row) : toResult(row);
}
