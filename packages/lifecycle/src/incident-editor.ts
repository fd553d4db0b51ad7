import type { TeamPolicy } from '@dod/config';
import { joinSentences, Refusal, type Text, text, toStoredReason } from '@dod/runtime';
import { type AgentOutcome, isAgentActive } from './agent-executor-state.ts';
import type {
  IncidentHistoryEntry,
  IncidentLifecycleFields,
  IncidentNotification,
  RequestedWorkKind,
  ResolutionKind,
} from './incident.ts';
import { INCIDENT_TRANSITIONS, isOpenState, isTransitionAllowed, type TransitionTrigger } from './transitions.ts';

const KINDS_BY_URGENCY = ['digest', 'card', 'page'];

/** A copy of an incident that is being changed, with the operations that the rules use. */
export class IncidentEditor {
  readonly incident: IncidentLifecycleFields;
  readonly policy: TeamPolicy;
  readonly now: Date;
  readonly history: IncidentHistoryEntry[] = [];
  readonly requests = new Set<RequestedWorkKind>();
  announcement: IncidentNotification | undefined;

  constructor(incident: IncidentLifecycleFields, policy: TeamPolicy, now: Date) {
    this.incident = incident;
    this.policy = policy;
    this.now = now;
  }

  canTransition(trigger: TransitionTrigger): boolean {
    return isTransitionAllowed(this.incident.state, trigger);
  }

  /** Applies one row of the transition table. */
  transition(trigger: TransitionTrigger, reason: Text, actor?: string): IncidentHistoryEntry {
    const from = this.incident.state;
    if (!this.canTransition(trigger)) {
      const allowed = INCIDENT_TRANSITIONS[trigger].from.join(', ');
      throw new Refusal(
        'conflict',
        text(
          `The incident is ${from}, and ${trigger} needs one of ${allowed}.`,
          `事件的状态是 ${from}，而 ${trigger} 要求状态为 ${allowed} 之一。`,
        ),
      );
    }
    this.set({ state: INCIDENT_TRANSITIONS[trigger].to, stateSince: this.now, escalationStep: 0 });
    this.restartEscalation();
    return Object.assign(this.addHistory(trigger, reason, actor), { from });
  }

  addHistory(event: string, reason: Text, actor = 'dod-agent'): IncidentHistoryEntry {
    const { state } = this.incident;
    const entry = {
      version: ++this.incident.version,
      at: this.now,
      event,
      from: state,
      to: state,
      ...toStoredReason(reason),
      actor,
    };
    this.history.push(entry);
    return entry;
  }

  set(fields: Partial<IncidentLifecycleFields>): void {
    Object.assign(this.incident, fields);
  }

  fromNow(ms: number): Date {
    return new Date(this.now.getTime() + ms);
  }

  restartEscalation(): void {
    this.set({ toldAt: this.now, reminded: false });
  }

  /** Announces the latest history entry without waking anyone. */
  notify(): void {
    if (this.incident.silencedUntil === null) this.announce(this.incident.severity === 'info' ? 'digest' : 'card');
  }

  /** Announces the latest history entry by waking someone. */
  page(): void {
    const { summary, severity } = this.incident;
    this.announce(summary && severity !== 'critical' ? 'card' : 'page');
  }

  /** Pages again. A repeat is left out of the history, which it would otherwise flood. */
  repeatPage(): void {
    const { version } = this.incident;
    this.set({ pagedAt: this.now });
    if (this.policy.autonomy === 'shadow') return;
    const reason = toStoredReason(text('Nobody has acknowledged this incident.', '仍然无人认领此事件。'));
    this.announcement = { version, event: 'repeat', ...reason, ...this.announcement, kind: 'page' };
  }

  /** Pages if the incident is critical and not acknowledged, silenced or snoozed. Otherwise it only notifies. */
  pageOrNotify(): void {
    const { severity, ackedBy, silencedUntil, snoozedUntil } = this.incident;
    if (severity === 'critical' && ackedBy === null && silencedUntil === null && snoozedUntil === null) this.page();
    else this.notify();
  }

  request(step: 'diagnosis' | 'decision'): void {
    this.set({ pending: step, round: this.incident.round + 1, askedAt: this.now });
    if (step === 'diagnosis') this.set({ outdated: false });
    this.requests.delete(step === 'diagnosis' ? 'decision' : 'diagnosis');
    this.requests.add(step);
  }

  /** Ends the incident, cancels its pending requests, and lets a waiting plan lapse. */
  finish(trigger: TransitionTrigger, resolution: ResolutionKind, reason: Text, actor?: string): void {
    this.endAgent(resolution === 'verified' ? 'success' : 'needs_followup', reason);
    this.transition(trigger, reason, actor);
    this.set({
      resolution,
      endedAt: this.now,
      pending: null,
      outdated: false,
      revisingUntil: null,
      recheckAt: null,
      signalLost: false,
      flapping: false,
    });
    this.settlePlan();
    this.requests.clear();
    this.announcement = undefined;
    // A pager keeps its alert open until it hears of the end, so a silence does not hold that back.
    if (this.incident.silencedUntil !== null && this.incident.pagedAt !== null) this.announce('card');
    else this.notify();
  }

  endAgent(status: AgentOutcome, reason: Text): void {
    const { agent, writeStarted } = this.incident;
    if (!isAgentActive(agent)) return;
    // An agent that changed nothing has no outcome to record, and the next approval starts a new one.
    this.set({
      agent: writeStarted ? { ...agent, status, ...toStoredReason(reason), next: null, offersUndo: false } : null,
    });
    const ended = text(`The agent ended with ${status}.`, `修复代理已结束（${status}）。`);
    if (writeStarted) this.addHistory('agent_ended', joinSentences(ended, reason));
  }

  settlePlan(): void {
    this.set({ planStatus: this.incident.planId === null ? null : 'settled', consentAt: null });
  }

  /** A plan that would have run by itself now needs a person. */
  withholdConsent(): void {
    if (this.incident.planStatus === 'awaits_consent') this.set({ planStatus: 'awaits_approval', consentAt: null });
  }

  /** Keeps one announcement per change: the latest of the most urgent kind. A linked incident announces only its end. */
  private announce(kind: IncidentNotification['kind']): void {
    const entry = this.history.at(-1);
    const isLinked = this.incident.parentId !== null && isOpenState(this.incident.state);
    if (!entry || isLinked || this.policy.autonomy === 'shadow') return;
    if (KINDS_BY_URGENCY.indexOf(kind) < KINDS_BY_URGENCY.indexOf(this.announcement?.kind ?? 'digest')) return;
    if (kind === 'page') this.set({ pagedAt: this.now });
    const { version, event, reason, reasonZh } = entry;
    this.announcement = { kind, version, event, reason, reasonZh };
  }
}
