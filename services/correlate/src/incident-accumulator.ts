import { type AlertSubject, higherSeverity, isMoreSevere, type Severity } from '@dod/alerts';
import type { TeamPolicy } from '@dod/config';
import { applySignals, type IncidentSignal, type IncidentUpdateResult, openIncident } from '@dod/lifecycle';
import { untranslatedText } from '@dod/runtime';
import type { Incident } from '@dod/store';
import type { AlertRow } from './alert-notices.ts';
import type { IncidentPlacementFields } from './alert-placement.ts';
import type { AlertUrgency } from './alert-urgency.ts';
import type { IncidentIdentity } from './incident-identity.ts';
import { PREEXISTING_ALERTS_GROUP } from './preexisting-alerts.ts';

/** An incident's unsilenced firing alerts, and the highest severity among the incidents that it pages for. */
export interface FiringAlerts {
  urgencies: AlertUrgency[];
  linkedSeverity: Severity;
  /** The severities of its alerts that have ended or are silenced. */
  pastSeverities: Severity[];
}

/** What was read about an incident once the batch was sorted. */
interface StoredAlerts {
  /** A critical alert that is new to the people who acknowledged or snoozed the incident, or whose fix is running. */
  unseen: AlertUrgency | undefined;
  firing: FiringAlerts | undefined;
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
  current: IncidentPlacementFields;
  id: string;
  readonly stored: Incident | undefined;
  /** By name, the batch's alerts that are critical, by their own severity or by a rule. */
  readonly criticalAlerts = new Map<string, { severity: Severity; urgency: AlertUrgency }>();
  private number = 0;
  /** The highest urgency among the alerts that have ended or been silenced. */
  private removedSeverity: Severity | undefined;
  /** Set when every alert of the highest urgency has fired in this incident before: the earliest of their ends. */
  private lastEndedAt: Date | undefined;
  private readonly counts: Pick<Incident, 'alertCount' | 'firingCount' | 'silencedCount'>;
  private subject: AlertSubject | null;
  private highestUrgency: AlertUrgency | undefined;
  private fired = false;
  private trailed = false;
  private expired = false;
  private silencedUntil: Date | null;
  private touched = false;

  constructor(origin: IncidentAccumulator['origin']) {
    const stored = 'id' in origin ? origin : undefined;
    const summary = origin.groupKey === PREEXISTING_ALERTS_GROUP.groupKey;
    this.origin = origin;
    this.stored = stored;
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

  /** Whether the title or the severity may have to change in a way that the batch alone cannot tell. */
  get needsFiringAlerts(): boolean {
    const { stored, highestUrgency: added, counts } = this;
    if (!stored || counts.firingCount === counts.silencedCount) return false;
    if (this.removedSeverity !== undefined) return true;
    if (!added || !this.fired) return false;
    if (stored.firingCount === stored.silencedCount)
      return added.title !== stored.title || added.severity !== stored.severity;
    return (
      added.title !== stored.title && (added.severity === 'critical' || isMoreSevere(added.severity, stored.severity))
    );
  }

  /** Names a new incident. */
  setNumber(number: number): void {
    this.number = number;
    this.id = `INC-${number}`;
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
  addUnsilencedAlert(
    {
      before,
      after,
      identity: { subject },
    }: { before: AlertRow | undefined; after: AlertRow; identity: IncidentIdentity },
    urgency: AlertUrgency,
  ): void {
    const endedAt =
      (before?.incidentId === this.id && before.severity === after.severity && before.endsAt) || undefined;
    if (!this.highestUrgency || isMoreSevere(urgency.severity, this.highestUrgency.severity)) {
      this.highestUrgency = urgency;
      this.lastEndedAt = endedAt;
    } else if (
      urgency.severity === this.highestUrgency.severity &&
      this.lastEndedAt &&
      (!endedAt || endedAt < this.lastEndedAt)
    ) {
      this.lastEndedAt = endedAt;
    }
    if (after.status !== 'firing') return;
    if (urgency.severity === 'critical') this.criticalAlerts.set(after.name, { severity: after.severity, urgency });
    this.fired = true;
    this.current = { ...this.current, state: 'NEW' };
    if (subject && this.subject && VAGUE_KINDS.has(this.subject.kind) && !VAGUE_KINDS.has(subject.kind))
      this.subject = subject;
  }

  /** Notes that an alert has ended, been silenced or changed its severity. */
  removeUnsilencedAlert({ severity }: AlertUrgency): void {
    this.removedSeverity = higherSeverity(severity, this.removedSeverity ?? severity);
  }

  /** Adds a firing alert that must not reopen the incident. */
  addTrailingAlert(): void {
    this.trailed = true;
  }

  /** The most urgent firing alert. Among equals, the one that already gives the title keeps it. */
  private findLeadingAlert({ urgencies }: FiringAlerts): AlertUrgency | undefined {
    const highest = urgencies.map(({ severity }) => severity).reduce(higherSeverity, 'info');
    const leading = urgencies.filter(({ severity }) => severity === highest);
    return leading.find(({ title }) => title === this.origin.title) ?? leading[0];
  }

  /** A severity that no alert gave the incident, such as that of an outage which the diagnosis found, stays. */
  private loweringSignals(firing: FiringAlerts | undefined): IncidentSignal[] {
    const { stored, removedSeverity } = this;
    const leading = firing && this.findLeadingAlert(firing);
    if (!stored || !leading) return [];
    const wasQuiet = stored.firingCount === stored.silencedCount;
    const hasLostCause = wasQuiet
      ? firing.pastSeverities.includes(stored.severity)
      : removedSeverity === stored.severity;
    if (!hasLostCause) return [];
    return [
      { type: 'lowered', severity: higherSeverity(leading.severity, firing.linkedSeverity), reason: leading.reason },
    ];
  }

  private signals({ unseen, firing }: StoredAlerts): IncidentSignal[] {
    const { firingCount, silencedCount } = this.counts;
    if (firingCount === 0) return [{ type: 'quiet', expired: this.expired }];
    const trailing: IncidentSignal[] = this.trailed && !this.fired ? [{ type: 'straggler' }] : [];
    if (silencedCount === firingCount && this.silencedUntil)
      return [...trailing, { type: 'silenced', until: this.silencedUntil }];
    const urgency = this.fired && this.stored && (unseen ?? this.highestUrgency);
    const fired: IncidentSignal[] = urgency
      ? [
          {
            type: 'fired',
            severity: urgency.severity,
            reason: urgency.reason,
            isUnseen: unseen !== undefined,
            lastEndedAt: this.lastEndedAt,
          },
        ]
      : [];
    return [...trailing, ...this.loweringSignals(firing), ...fired, { type: 'unsilenced' }];
  }

  toChange(policy: TeamPolicy, now: Date, alerts: StoredAlerts): IncidentUpdateResult<Incident> {
    const { origin, stored, counts, subject, id, number } = this;
    const signals = this.signals(alerts);
    if (stored) {
      const title = (alerts.unseen ?? (alerts.firing && this.findLeadingAlert(alerts.firing)) ?? stored).title;
      return applySignals({ ...stored, ...counts, subject, title }, signals, policy, now);
    }
    const { severity = 'info', reason = untranslatedText(''), title = origin.title } = this.highestUrgency ?? {};
    const fields = { ...origin, ...counts, title, subject, id, number, createdAt: now, proposal: null };
    return openIncident(fields, { severity, reason, summary: this.current.summary }, signals, policy, now);
  }
}
