// An incident's record, divided where it reopened.
import { isOpenState } from '@dod/lifecycle';
import type * as z from 'zod';
import type { incidentDetailSchema } from './schemas/incident.ts';

type Detail = z.infer<typeof incidentDetailSchema>;
export type Episode = Detail['episodes'][number];

export interface DiagnosisSummary {
  id: number;
  createdAt: Date;
  /** That of its first finding. Null if it names no cause. */
  signature: string | null;
}

export function splitIntoEpisodes(
  { createdAt, history }: Pick<Detail, 'createdAt' | 'history'>,
  diagnoses: DiagnosisSummary[],
  plans: Episode['plans'],
): Omit<Episode, 'diagnosis' | 'correction'>[] {
  const starts = [{ at: createdAt, version: 0 }, ...history.filter(({ event }) => event === 'reopen')];
  return starts.map((start, index) => {
    const next = starts[index + 1];
    const isWithin = (row: { createdAt: Date }): boolean =>
      (index === 0 || row.createdAt >= start.at) && (!next || row.createdAt < next.at);
    const outcome = history.find(({ version, to }) => version > start.version && !isOpenState(to)) ?? null;
    const own = diagnoses.filter(isWithin);
    const diagnosisId = (own.findLast(({ signature }) => signature !== null) ?? own.at(-1))?.id ?? null;
    return {
      startedAt: start.at,
      endedAt: outcome?.at ?? null,
      outcome,
      diagnosisId,
      plans: plans.filter(isWithin),
    };
  });
}
