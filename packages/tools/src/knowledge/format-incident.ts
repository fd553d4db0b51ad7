import type { IncidentRecord } from '@dod/lifecycle';
import { formatDuration } from '@dod/runtime';

/** What a person said comes before what was diagnosed, so that it is the last to be cut. */
export function formatIncidentLine(incident: IncidentRecord): string {
  const { id, title, state, createdAt, endedAt, resolution, diagnosed, verdict } = incident;
  const { actualRootCause, actualResolution } = incident;
  const ending = endedAt && `after ${formatDuration(endedAt.getTime() - createdAt.getTime())}`;
  const parts = [
    `${id} ${createdAt.toJSON()} ${title}`,
    [state, ending, resolution && `(${resolution})`].filter(Boolean).join(' '),
    actualRootCause && `a person gave the cause: ${actualRootCause}`,
    actualResolution && `a person gave the fix: ${actualResolution}`,
    diagnosed && `${verdict === 'incorrect' ? 'wrongly diagnosed' : 'diagnosed'}: ${diagnosed}`,
  ];
  return parts.filter(Boolean).join(' | ').replaceAll('\n', ' ');
}
