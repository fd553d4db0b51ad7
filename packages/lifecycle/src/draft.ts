import type { TeamPolicy } from '@dod/config';
import { joinSentences, Refusal, storeReason, type Text, text } from '@dod/runtime';
import { type AgentOutcome, isAtWork } from './agent.ts';
import type { Announcement, HistoryEntry, Lifecycle, Request, Resolution } from './incident.ts';
import { allows, isOpen, TRANSITIONS, type Trigger } from './transitions.ts';

const LOUDNESS = ['digest', 'card', 'page'];

/** An incident in the middle of a change, with the few verbs that the rules are written in. */
export class Draft {
  readonly incident: Lifecycle;
  readonly policy: TeamPolicy;
  readonly now: Date;
  readonly history: HistoryEntry[] = [];
  readonly requests = new Set<Request>();
  announcement: Announcement | undefined;

  constructor(incident: Lifecycle, policy: TeamPolicy, now: Date) {
    this.incident = incident;
    this.policy = policy;
    this.now = now;
  }

  can(trigger: Trigger): boolean {
    return allows(this.incident.state, trigger);
  }

  /** Applies one row of the transition table. */
  move(trigger: Trigger, reason: Text, actor?: string): HistoryEntry {
    const from = this.incident.state;
    if (!this.can(trigger)) {
      const allowed = TRANSITIONS[trigger].from.join(', ');
      throw new Refusal(
        'conflict',
        text(
          `The incident is ${from}, and ${trigger} needs one of ${allowed}.`,
          `事件的状态是 ${from}，而 ${trigger} 要求状态为 ${allowed} 之一。`,
        ),
      );
    }
    this.set({ state: TRANSITIONS[trigger].to, stateSince: this.now });
    this.restartEscalation();
    return Object.assign(this.note(trigger, reason, actor), { from });
  }

  note(event: string, reason: Text, actor = 'dod-agent'): HistoryEntry {
    const { state } = this.incident;
    const entry = {
      version: ++this.incident.version,
      at: this.now,
      event,
      from: state,
      to: state,
      ...storeReason(reason),
      actor,
    };
    this.history.push(entry);
    return entry;
  }

  set(fields: Partial<Lifecycle>): void {
    Object.assign(this.incident, fields);
  }

  after(ms: number): Date {
    return new Date(this.now.getTime() + ms);
  }

  restartEscalation(): void {
    this.set({ toldAt: this.now, reminded: false });
  }

  /** Announces the latest history entry without waking anyone. */
  tell(): void {
    if (this.incident.silencedUntil === null) this.announce(this.incident.severity === 'info' ? 'digest' : 'card');
  }

  /** Announces the latest history entry by waking someone. */
  page(): void {
    this.announce(this.incident.summary ? 'card' : 'page');
  }

  /** Pages once more. It adds nothing to the history, where it would drown the rest. */
  repeatPage(): void {
    const { version } = this.incident;
    this.set({ pagedAt: this.now });
    if (this.policy.autonomy === 'shadow') return;
    const reason = storeReason(text('Nobody has acknowledged this incident.', '仍然无人认领此事件。'));
    this.announcement = { version, event: 'repeat', ...reason, ...this.announcement, kind: 'page' };
  }

  /** Pages if the incident is critical and nobody has it in hand. */
  alarm(): void {
    const { severity, ackedBy, silencedUntil, snoozedUntil } = this.incident;
    if (severity === 'critical' && ackedBy === null && silencedUntil === null && snoozedUntil === null) this.page();
    else this.tell();
  }

  ask(step: 'diagnosis' | 'decision'): void {
    this.set({ pending: step, round: this.incident.round + 1, askedAt: this.now });
    if (step === 'diagnosis') this.set({ outdated: false });
    this.requests.delete(step === 'diagnosis' ? 'decision' : 'diagnosis');
    this.requests.add(step);
  }

  /** Ends the incident's work: nothing is owed to it, and a plan that was waiting lapses. */
  finish(trigger: Trigger, resolution: Resolution, reason: Text, actor?: string): void {
    this.endAgent(resolution === 'verified' ? 'success' : 'needs_followup', reason);
    this.move(trigger, reason, actor);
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
    this.tell();
  }

  endAgent(status: AgentOutcome, reason: Text): void {
    const { agent, writeStarted } = this.incident;
    if (!isAtWork(agent)) return;
    // With nothing written it has no outcome, and the next approval begins anew.
    this.set({
      agent: writeStarted ? { ...agent, status, ...storeReason(reason), next: null, offersUndo: false } : null,
    });
    const ended = text(`The agent ended with ${status}.`, `修复代理已结束（${status}）。`);
    if (writeStarted) this.note('agent_ended', joinSentences(ended, reason));
  }

  settlePlan(): void {
    this.set({ planStatus: this.incident.planId === null ? null : 'settled', consentAt: null });
  }

  /** A plan that would have run by itself now needs a person. */
  withholdConsent(): void {
    if (this.incident.planStatus === 'awaits_consent') this.set({ planStatus: 'awaits_approval', consentAt: null });
  }

  /** One change makes one announcement: the loudest, and of those the last. A linked incident announces only its end. */
  private announce(kind: Announcement['kind']): void {
    const entry = this.history.at(-1);
    const spokenFor = this.incident.parentId !== null && isOpen(this.incident.state);
    if (!entry || spokenFor || this.policy.autonomy === 'shadow') return;
    if (LOUDNESS.indexOf(kind) < LOUDNESS.indexOf(this.announcement?.kind ?? 'digest')) return;
    if (kind === 'page') this.set({ pagedAt: this.now });
    const { version, event, reason, reasonZh } = entry;
    this.announcement = { kind, version, event, reason, reasonZh };
  }
}
