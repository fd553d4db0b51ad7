import type { Config } from '@dod/config';
import { formatPlan } from '@dod/procedures';
import type { PastIncident } from './past.ts';

/** What caused a past incident and what fixed it. A person's word comes first, and a wrong diagnosis is not repeated. */
export function lessonOf(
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
