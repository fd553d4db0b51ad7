// Finds the silence that a double click or a retry would otherwise store twice.
import { SECOND_MS } from '@dod/runtime';
import { getDuplicateWriteWindowStart, type Silence, silences, type Tx } from '@dod/store';
import { and, gt } from 'drizzle-orm';

export type SilenceRow = Omit<Silence, 'revision'>;

/** An incident that has gained another kind of alert needs another silence. */
function getRepeatKey({ createdBy, incidentId, matchers, comment, alertKinds }: SilenceRow): string {
  return JSON.stringify([createdBy, incidentId, matchers.toSorted(), comment, alertKinds?.length]);
}

/** A retry names the same times again, or the same duration from a later moment. */
function hasSameTimes(one: SilenceRow, other: SilenceRow): boolean {
  const delay = +other.createdAt - +one.createdAt;
  return (['startsAt', 'endsAt'] as const).every((name) => {
    const shift = +other[name] - +one[name];
    return shift === 0 || Math.abs(shift - delay) < 10 * SECOND_MS;
  });
}

/** Silences that were made lately, by what a repeat of each would share with it. */
export class RecentSilences {
  /** In the order in which they were first added. */
  private readonly byId = new Map<string, SilenceRow>();
  private readonly byRepeatKey = new Map<string, Map<string, SilenceRow>>();
  private revision = 0;

  add(silence: SilenceRow): void {
    const key = getRepeatKey(silence);
    this.byId.set(silence.id, silence);
    this.byRepeatKey.set(key, (this.byRepeatKey.get(key) ?? new Map()).set(silence.id, silence));
  }

  /** The silence, still in force, that a new one repeats. */
  findRepeated(silence: SilenceRow): SilenceRow | undefined {
    const since = getDuplicateWriteWindowStart(silence.createdAt);
    return [...(this.byRepeatKey.get(getRepeatKey(silence))?.values() ?? [])].find(
      (one) => one.createdAt > since && one.endsAt > silence.createdAt && hasSameTimes(one, silence),
    );
  }

  /** Reads what any replica has stored or ended since the last call. The caller holds the lock of the silences. */
  async refresh({ db, now }: Tx): Promise<void> {
    const since = getDuplicateWriteWindowStart(now);
    const changed = await db
      .select()
      .from(silences)
      .where(and(gt(silences.revision, this.revision), gt(silences.createdAt, since)))
      .orderBy(silences.revision);
    for (const silence of changed) this.add(silence);
    this.revision = changed.at(-1)?.revision ?? this.revision;

    for (const silence of this.byId.values()) {
      if (silence.createdAt > since) break;
      const key = getRepeatKey(silence);
      const alike = this.byRepeatKey.get(key);
      this.byId.delete(silence.id);
      alike?.delete(silence.id);
      if (alike?.size === 0) this.byRepeatKey.delete(key);
    }
  }
}
