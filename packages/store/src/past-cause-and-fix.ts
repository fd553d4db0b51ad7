import type { Config } from '@dod/config';
import { formatPlan } from '@dod/procedures';
import type { PastIncident } from './past-incidents.ts';

/** What caused a past incident and what fixed it. Feedback outranks the diagnosis, which is left out if it was wrong. */
export function getCauseAndFix(
  past: PastIncident,
  language: Config['language'],
): { cause: string | null; fix: string | null } {
  const { actualRootCause, actualResolution, diagnosed, verdict, fixedBy, closingNote, traits } = past;
  const isTrusted = verdict !== 'incorrect' && traits.cause !== 'unknown';
  return {
    cause: actualRootCause ?? (isTrusted ? diagnosed : null),
    fix: actualResolution ?? (fixedBy && formatPlan(fixedBy)[language]) ?? closingNote,
  };
}
