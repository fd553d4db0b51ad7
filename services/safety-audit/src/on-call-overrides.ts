// Makes and ends the overrides of who is on duty.
import type { createOnCallOverrideRequest, endOnCallOverrideRequest } from '@dod/events';
import { Refusal, text } from '@dod/runtime';
import { DOUBLE_CLICK_MS, onCallOverrides, runAndAuditRefusal, type Tx, takeAdvisoryLock } from '@dod/store';
import { requireOnCallOverridePermission, requireTeam, validateOnCallOverride } from '@dod/teams';
import { and, desc, eq, gt } from 'drizzle-orm';
import type * as z from 'zod';
import type { Dependencies } from './dependencies.ts';

type Answer = z.infer<typeof createOnCallOverrideRequest.output>;
type OverrideRow = typeof onCallOverrides.$inferSelect;

function toAnswer(row: OverrideRow): Answer {
  return { ...row, startsAt: row.startsAt.getTime(), endsAt: row.endsAt.getTime() };
}

/** The team's newest override, if this one says the same. A retry that starts "now" starts a little later. */
async function findRepeatedOverride(tx: Tx, wanted: Omit<OverrideRow, 'id'>): Promise<OverrideRow | undefined> {
  const { id, team, level } = onCallOverrides;
  await takeAdvisoryLock(tx, `overrides ${wanted.team}`);
  const [newest] = await tx.db
    .select()
    .from(onCallOverrides)
    .where(and(eq(team, wanted.team), eq(level, wanted.level)))
    .orderBy(desc(id))
    .limit(1);
  const isNear = (one: Date, other: Date): boolean => Math.abs(one.getTime() - other.getTime()) < DOUBLE_CLICK_MS;
  const isSame =
    newest?.email === wanted.email &&
    newest.createdBy === wanted.createdBy &&
    isNear(newest.startsAt, wanted.startsAt) &&
    isNear(newest.endsAt, wanted.endsAt);
  return isSame ? newest : undefined;
}

export function addOnCallOverride(
  { store }: Dependencies,
  { by, ...request }: z.infer<typeof createOnCallOverrideRequest.input>,
): Promise<Answer> {
  const span = { startsAt: new Date(request.startsAt), endsAt: new Date(request.endsAt) };
  const wanted = { ...request, ...span, email: request.email.toLowerCase() };
  const entry = { actor: by.name, action: 'override.create', details: wanted };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      const team = requireTeam(tx.config, wanted.team);
      requireOnCallOverridePermission(tx.config, by, team.name);
      validateOnCallOverride(team, wanted, tx.now);
      const values = { ...wanted, team: team.name, createdBy: by.name };
      const repeated = await findRepeatedOverride(tx, values);
      if (repeated) return toAnswer(repeated);
      const [row] = await tx.db.insert(onCallOverrides).values(values).returning();
      if (!row) throw new Error('Postgres did not return the override that it stored.');
      tx.audit({ ...entry, details: row });
      return toAnswer(row);
    }),
  );
}

/** The row is deleted. The audit log keeps who was put on duty, by whom, and when that ended. */
export function removeOnCallOverride(
  { store }: Dependencies,
  { by, id }: z.infer<typeof endOnCallOverrideRequest.input>,
): Promise<Answer> {
  const entry = { actor: by.name, action: 'override.end', details: { id } };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      const [row] = await tx.db
        .delete(onCallOverrides)
        .where(and(eq(onCallOverrides.id, id), gt(onCallOverrides.endsAt, tx.now)))
        .returning();
      if (!row)
        throw new Refusal(
          'not_found',
          text(`There is no override ${id}, or it has ended.`, `没有编号为 ${id} 的替班，或它已结束。`),
        );
      requireOnCallOverridePermission(tx.config, by, row.team);
      tx.audit({ ...entry, details: row });
      return toAnswer(row);
    }),
  );
}
