// Which incidents wait for someone, and for whom.
import { type IncidentState, OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { incidents } from '@dod/store';
import { and, inArray, isNull, or, type SQL } from 'drizzle-orm';
import { nameFilterSql } from './name-filters.ts';

export const INCIDENT_VIEWS = ['needs-person', 'unacknowledged', 'mine'] as const;

const HANDED_OVER: IncidentState[] = ['FAILED', 'DOD_NOTIFIED', 'EVENT_CREATED'];

export const planAwaitsPersonSql = (): SQL => inArray(incidents.planStatus, ['awaits_approval', 'awaits_consent']);

export function needsPersonSql(): SQL | undefined {
  const untaken = and(inArray(incidents.state, HANDED_OVER), isNull(incidents.ackedBy), isNull(incidents.snoozedUntil));
  return and(
    inArray(incidents.state, [...OPEN_INCIDENT_STATES]),
    isNull(incidents.parentId),
    isNull(incidents.silencedUntil),
    or(planAwaitsPersonSql(), untaken),
  );
}

export function incidentViewSql(view: (typeof INCIDENT_VIEWS)[number], caller: string): SQL | undefined {
  if (view === 'needs-person') return needsPersonSql();
  if (view === 'unacknowledged') return isNull(incidents.ackedBy);
  return or(nameFilterSql(incidents.ackedBy, caller), nameFilterSql(incidents.assignee, caller));
}
