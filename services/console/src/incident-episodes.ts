// An incident's record, divided where it reopened, with what people said against each diagnosis.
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

/** Feedback is about the cause that was last named before it, so it does not discredit a different one found later. */
export function findCorrection(
  feedback: Detail['feedback'],
  diagnoses: DiagnosisSummary[],
  diagnosisId: number | null,
): Detail['correction'] {
  const signature = diagnoses.find(({ id }) => id === diagnosisId)?.signature ?? null;
  const relevant = feedback.filter(({ createdAt }) => {
    const judged = diagnoses.findLast((one) => one.signature !== null && one.createdAt <= createdAt);
    return (judged?.signature ?? null) === signature;
  });
  // Calling the diagnosis helpful takes back what was said against it.
  const current = relevant.slice(
    Math.max(
      0,
      relevant.findLastIndex(({ verdict }) => verdict === 'helpful'),
    ),
  );
  const verdict = current.findLast((one) => one.verdict);
  const incorrect = verdict?.verdict === 'incorrect';
  const source = current.findLast((one) => one.actualRootCause) ?? (incorrect ? verdict : undefined);
  if (!source) return null;
  const { author, createdAt, actualRootCause } = source;
  const actualResolution = current.findLast((one) => one.actualResolution)?.actualResolution ?? null;
  return { author, createdAt, actualRootCause, actualResolution, incorrect };
}

export function splitIntoEpisodes(
  { createdAt, history, feedback }: Pick<Detail, 'createdAt' | 'history' | 'feedback'>,
  diagnoses: DiagnosisSummary[],
  plans: Episode['plans'],
): Omit<Episode, 'diagnosis'>[] {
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
      correction: findCorrection(feedback, diagnoses, diagnosisId),
      plans: plans.filter(isWithin),
    };
  });
}
