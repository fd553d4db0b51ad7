import { type AlertSubject, isMoreSevere, type Severity } from '@dod/alerts';
import type { TeamPolicy } from '@dod/config';
import { applySignals, type IncidentChange, openIncident, type Signal } from '@dod/lifecycle';
import { type Text, verbatim } from '@dod/runtime';
import type { Incident } from '@dod/store';
import type { AlertRow } from './alert-status.ts';
import { BACKLOG } from './backlog.ts';
import type { IncidentIdentity } from './incident-identity.ts';
import type { IncidentStatus } from './placement.ts';

export interface Urgency {
  severity: Severity;
  reason: Text;
}

const VAGUE_KINDS = new Set<AlertSubject['kind']>([
  'Workload',
  'Service',
  'HorizontalPodAutoscaler',
  'PodDisruptionBudget',
]);

/** What one batch of alerts does to one incident, summed up into a single change. */
export class IncidentAccumulator {
  /** The stored incident, or what a new one is made from. */
  readonly origin: Incident | (IncidentIdentity & Pick<Incident, 'labels'>);
  /** The incident as the rest of the batch should see it. */
  current: IncidentStatus;
  id: string;
  private readonly counts: Pick<Incident, 'alertCount' | 'firingCount' | 'silencedCount'>;
  private subject: AlertSubject | null;
  private highestUrgency: Urgency | undefined;
  private fired = false;
  private trailed = false;
  private expired = false;
  private silencedUntil: Date | null;
  private touched = false;

  constructor(origin: IncidentAccumulator['origin']) {
    const stored = 'id' in origin ? origin : undefined;
    const summary = origin.groupKey === BACKLOG.groupKey;
    this.origin = origin;
    this.id = stored?.id ?? '';
    this.current = stored ?? { state: 'NEW', severity: 'info', summary, resolution: null, endedAt: null };
    this.counts = {
      alertCount: stored?.alertCount ?? 0,
      firingCount: stored?.firingCount ?? 0,
      silencedCount: stored?.silencedCount ?? 0,
    };
    this.subject = origin.subject;
    this.silencedUntil = stored?.silencedUntil ?? null;
  }

  get changed(): boolean {
    return this.touched;
  }

  /** Counts an alert in, or with -1 out. */
  count(alert: AlertRow, sign: 1 | -1): void {
    const firing = alert.status === 'firing';
    this.touched = true;
    this.counts.alertCount += sign;
    if (firing) this.counts.firingCount += sign;
    if (firing && alert.silencedBy !== null) this.counts.silencedCount += sign;
    if (sign < 0) return;
    if (alert.status === 'expired') this.expired = true;
    if (firing && alert.silencedUntil && alert.silencedUntil > (this.silencedUntil ?? 0))
      this.silencedUntil = alert.silencedUntil;
  }

  /** Adds an alert that is new or no longer silenced. One that has already ended only sets a new incident's severity. */
  addUnsilencedAlert(urgency: Urgency, subject: AlertSubject | null, firing: boolean): void {
    if (!this.highestUrgency || isMoreSevere(urgency.severity, this.highestUrgency.severity))
      this.highestUrgency = urgency;
    if (!firing) return;
    this.fired = true;
    this.current = { ...this.current, state: 'NEW' };
    if (subject && this.subject && VAGUE_KINDS.has(this.subject.kind) && !VAGUE_KINDS.has(subject.kind))
      this.subject = subject;
  }

  /** Adds a firing alert that must not reopen the incident. */
  addTrailingAlert(): void {
    this.trailed = true;
  }

  private signals(): Signal[] {
    const { firingCount, silencedCount } = this.counts;
    if (firingCount === 0) return [{ type: 'quiet', expired: this.expired }];
    const trailing: Signal[] = this.trailed && !this.fired ? [{ type: 'straggler' }] : [];
    if (silencedCount === firingCount && this.silencedUntil)
      return [...trailing, { type: 'silenced', until: this.silencedUntil }];
    const fired: Signal[] =
      this.fired && this.highestUrgency && 'id' in this.origin ? [{ type: 'fired', ...this.highestUrgency }] : [];
    return [...trailing, ...fired, { type: 'unsilenced' }];
  }

  /** For a new incident, `number` is the one drawn for it. */
  toChange(policy: TeamPolicy, now: Date, number: number): IncidentChange<Incident> {
    const { origin, counts, subject, id } = this;
    if ('id' in origin) return applySignals({ ...origin, ...counts, subject }, this.signals(), policy, now);
    const opening = {
      severity: 'info' as const,
      reason: verbatim(''),
      ...this.highestUrgency,
      summary: this.current.summary,
    };
    const fields = { ...origin, ...counts, subject, id, number, createdAt: now, proposal: null };
    return openIncident(fields, opening, this.signals(), policy, now);
  }
}
