// A request to run a shell command on the nodes: the audit, the model's review, and who may authorise it.
import { randomBytes } from 'node:crypto';
import { auditCommand, isWatched, MAX_COMMAND_LENGTH, type Verdict } from '@dod/command-audit';
import type { NodeCommandResult } from '@dod/events';
import { type Db, type NodeCommand, nodeCommands, readSetting, type Tx, takeTurn } from '@dod/store';
import { and, desc, eq, gt, inArray, isNotNull, or, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { obstacleTo } from './obstacle.ts';
import { type Review, review, UNRATED } from './review.ts';
import { run } from './run.ts';
import { tellAdmins, WAITS_MS } from './waiting.ts';
import { HOLDS_SECRET, TOO_MANY } from './wording.ts';

interface Request {
  incidentId?: string;
  cluster: string;
  command: string;
}
type Audited = Pick<NodeCommand, 'incidentId' | 'cluster' | 'command' | 'reason' | 'advice'> & { verdict: Verdict };

/** So that a model that was led astray cannot flood the admins. */
const MOST_WAITING = 10;

function audit({ config, redact }: Dependencies, { incidentId, cluster, command }: Request): Audited {
  const found = auditCommand(command, config.command_audit, config.language);
  const redacted = redact(command);
  // What is stored is what runs, and a secret is never stored.
  const { verdict, reason, advice } = redacted === command ? found : { verdict: 'deny' as const, ...HOLDS_SECRET };
  const storable = redacted.slice(0, MAX_COMMAND_LENGTH).replaceAll('\0', '\ufffd').toWellFormed();
  return { incidentId: incidentId ?? null, cluster, command: storable, verdict, reason: redact(reason), advice };
}

/** The same request, if it was put to the admins lately. They are not asked twice. */
async function earlier(db: Db, now: Date, asked: Audited): Promise<NodeCommand | undefined> {
  const { cluster, command, incidentId, createdAt, status, decidedBy } = nodeCommands;
  const [row] = await db
    .select()
    .from(nodeCommands)
    .where(
      and(
        gt(createdAt, new Date(now.getTime() - WAITS_MS)),
        eq(cluster, asked.cluster),
        eq(command, asked.command),
        sql`${incidentId} is not distinct from ${asked.incidentId}`,
        or(eq(status, 'waiting'), and(isNotNull(decidedBy), inArray(status, ['rejected', 'ran']))),
      ),
    )
    .orderBy(desc(createdAt));
  return row;
}

function resultOf(row: NodeCommand): NodeCommandResult {
  const { id, status, reason, rating, opinion, alternative, decidedBy, updatedAt } = row;
  const advice = alternative ? `Try: ${alternative}` : row.advice;
  if (status === 'ran')
    return {
      status,
      reason,
      output: `From a run at ${updatedAt.toISOString()}, which an admin approved:\n${row.output}`,
    };
  if (status === 'rejected') return { status: 'denied', reason: `${decidedBy} rejected it.`, advice };
  if (status === 'waiting')
    return { status: 'awaiting_approval', reason: `${reason} To run it: dod commands approve ${id}.`, advice };
  return { status: 'denied', reason: rating ? `${reason} The model rates it ${rating}: ${opinion}` : reason, advice };
}

async function statusOf(tx: Tx, { verdict, command }: Audited, { rating }: Review): Promise<NodeCommand['status']> {
  if (verdict !== 'review') return verdict === 'allow' ? 'authorised' : 'denied';
  if (rating === 'dangerous') return 'denied';
  const rules = tx.config.command_audit;
  const isTrusted = rating === 'safe' && rules.trust_model && !isWatched(command, rules);
  return isTrusted && !(await readSetting(tx.db, 'pause'))?.paused ? 'authorised' : 'waiting';
}

function record(
  tx: Tx,
  { incidentId, ...asked }: Audited,
  outcome: { status: string } & Record<string, unknown>,
): void {
  const result = ['authorised', 'waiting', 'ran'].includes(outcome.status) ? 'ok' : 'refused';
  tx.audit({ actor: 'dod-agent', action: 'command.audit', result, incidentId, details: { ...asked, ...outcome } });
}

function turnAway(tx: Tx, asked: Audited, reason: string): NodeCommandResult {
  record(tx, asked, { status: 'unavailable', obstacle: reason });
  return { status: 'unavailable', reason };
}

/** The answer, if there is one that needs no new row. */
async function shortCut(tx: Tx, asked: Audited): Promise<NodeCommandResult | undefined> {
  if (asked.verdict === 'deny') return undefined;
  const obstacle = await obstacleTo(tx.db, tx.config, asked);
  if (obstacle) return turnAway(tx, asked, obstacle.en);
  const row = asked.verdict === 'review' && (await earlier(tx.db, tx.now, asked));
  if (!row) return undefined;
  record(tx, asked, { id: row.id, status: row.status, repeated: true });
  return resultOf(row);
}

async function enter(tx: Tx, asked: Audited, rated: Review): Promise<NodeCommand | NodeCommandResult> {
  const status = await statusOf(tx, asked, rated);
  if (status === 'waiting') {
    await takeTurn(tx, 'waiting commands');
    const meanwhile = await shortCut(tx, asked);
    if (meanwhile) return meanwhile;
    const waiting = await tx.db.$count(nodeCommands, eq(nodeCommands.status, 'waiting'));
    if (waiting >= MOST_WAITING) return turnAway(tx, asked, `${asked.reason} ${TOO_MANY}`);
  }
  const id = `cmd-${randomBytes(5).toString('hex')}`;
  const row = { ...asked, ...rated, id, status, createdAt: tx.now, updatedAt: tx.now, decidedBy: null, output: null };
  await tx.db.insert(nodeCommands).values(row);
  record(tx, asked, { id, status, ...rated });
  if (status === 'waiting') await tellAdmins(tx, row);
  return row;
}

export async function requestCommand(dependencies: Dependencies, request: Request): Promise<NodeCommandResult> {
  const { store, log } = dependencies;
  const asked = audit(dependencies, request);
  const known = await store.transaction((tx) => shortCut(tx, asked));
  if (known) return known;

  const rated = asked.verdict === 'review' ? await review(dependencies, asked) : UNRATED;
  const row = await store.transaction((tx) => enter(tx, asked, rated));
  if (!('id' in row)) return row;
  if (row.status === 'waiting') log.warn({ incident: row.incidentId, id: row.id }, 'a command waits for an admin');
  return row.status === 'authorised' ? run(dependencies, row) : resultOf(row);
}
