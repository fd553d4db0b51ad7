import { randomBytes } from 'node:crypto';
import { compileMatchers } from '@dod/alerts';
import { DAY, Refusal, text } from '@dod/runtime';
import { auditRefusals, lockIncident, type Store, silences } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { eq } from 'drizzle-orm';

const LONGEST = 365 * DAY;

interface NewSilence {
  by: Principal;
  matchers: string[];
  incidentId?: string;
  startsAt?: number;
  endsAt: number;
  comment: string;
}

export function addSilence(
  store: Store,
  { by, startsAt, endsAt, ...wanted }: NewSilence,
): Promise<{ silenceId: string }> {
  const entry = { actor: by.name, action: 'silence.create', incidentId: wanted.incidentId };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', text('silence alerts', '静默告警'));
      const now = tx.now.getTime();
      const start = Math.max(startsAt ?? now, now);
      if (endsAt <= start)
        throw new Refusal(
          'invalid',
          text('A silence must end in the future, and after it starts.', '静默的结束时间须在未来，且晚于开始时间。'),
        );
      if (endsAt - now > LONGEST)
        throw new Refusal('invalid', text('A silence must end within a year.', '静默须在一年内结束。'));
      if (wanted.incidentId === undefined && compileMatchers(wanted.matchers)({})) {
        throw new Refusal(
          'invalid',
          text(
            'That would silence nearly every alert. Give a matcher that needs a label, such as service="cart".',
            '这会静默几乎所有告警。请给出一个要求标签存在的匹配条件，例如 service="cart"。',
          ),
        );
      }

      const incident = wanted.incidentId === undefined ? undefined : await lockIncident(tx, wanted.incidentId);
      const silence = {
        ...wanted,
        id: `silence-${randomBytes(5).toString('hex')}`,
        startsAt: new Date(start),
        endsAt: new Date(endsAt),
      };
      await tx.db
        .insert(silences)
        .values({ ...silence, groupKey: incident?.groupKey, createdBy: by.name, createdAt: tx.now });
      tx.audit({ ...entry, details: silence });
      return { silenceId: silence.id };
    }),
  );
}

export function removeSilence(
  store: Store,
  { by, silenceId }: { by: Principal; silenceId: string },
): Promise<Record<string, never>> {
  const entry = { actor: by.name, action: 'silence.end', details: { id: silenceId } };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', text('end a silence', '结束静默'));
      const [silence] = await tx.db.select().from(silences).where(eq(silences.id, silenceId)).for('update');
      if (!silence)
        throw new Refusal('not_found', text(`There is no silence ${silenceId}.`, `没有静默 ${silenceId}。`));
      if (silence.endsAt <= tx.now)
        throw new Refusal(
          'conflict',
          text(
            `The silence ended at ${silence.endsAt.toISOString()}.`,
            `此静默已于 ${silence.endsAt.toISOString()} 结束。`,
          ),
        );
      await tx.db.update(silences).set({ endsAt: tx.now }).where(eq(silences.id, silenceId));
      tx.audit({ ...entry, incidentId: silence.incidentId });
      return {};
    }),
  );
}
