import { configSchema, resolveTeamPolicy } from '@dod/config';
import { untranslatedText } from '@dod/runtime';
import { applySignals, type IncidentUpdateResult, openIncident } from '../apply-signals.ts';
import type { IncidentLifecycleFields } from '../incident.ts';
import type { IncidentSignal } from '../incident-signals.ts';

/** A Tuesday, within the default working hours. */
const MORNING = new Date('2027-03-02T10:00:00Z');

/** One incident, driven by signals and by a clock that fires each deadline on time. */
export class Timeline {
  readonly policy;
  readonly changes: IncidentUpdateResult[] = [];
  now: Date;

  constructor({ severity = 'warning', summary = false, at = MORNING, config = {} }: any = {}) {
    this.policy = resolveTeamPolicy(configSchema.parse({ time_zone: 'UTC', ...config }), null);
    this.now = at;
    this.changes.push(
      openIncident({}, { severity, summary, reason: untranslatedText('It fired.') }, [], this.policy, at),
    );
  }

  get incident(): IncidentLifecycleFields {
    return this.last.incident;
  }

  get last() {
    return this.changes.at(-1)!;
  }

  get history() {
    return this.changes.flatMap((change) => change.history);
  }

  get announcements() {
    return this.changes.flatMap(({ announcement }) => announcement ?? []);
  }

  get pages() {
    return this.announcements.filter(({ kind }) => kind === 'page').map(({ event }) => event);
  }

  send(...signals: IncidentSignal[]) {
    this.changes.push(applySignals(this.incident, signals, this.policy, this.now));
    return this;
  }

  wait(ms: number) {
    const end = new Date(this.now.getTime() + ms);
    while (this.incident.deadline && this.incident.deadline <= end) {
      if (this.incident.deadline > this.now) this.now = this.incident.deadline;
      this.send({ type: 'deadline' });
    }
    this.now = end;
    return this;
  }

  /** Time passes with nobody there to fire deadlines. */
  sleep(ms: number) {
    this.now = new Date(this.now.getTime() + ms);
    return this.send({ type: 'deadline' });
  }

  diagnose(fault: string | null = 'shop/cart/app-error') {
    return this.send({ type: 'diagnosed', round: this.incident.round, fault, reason: untranslatedText('Found.') });
  }

  plan(consent = false) {
    return this.diagnose().send({ type: 'planned', planId: 'p1', consent, reason: untranslatedText('Roll back.') });
  }

  giveUp() {
    return this.diagnose(null).send({ type: 'no_plan', news: false, reason: untranslatedText('No cause.') });
  }

  approve(sop = false) {
    return this.send({ type: 'approved', planId: 'p1', sop, reason: untranslatedText('Approved.'), actor: 'admin' });
  }

  write() {
    return this.send({ type: 'write_started', planId: 'p1' });
  }

  end(outcome: 'verified' | 'contained' | 'failed' | 'lapsed' | 'undone', offersUndo = false) {
    return this.send({ type: 'run_ended', planId: 'p1', outcome, offersUndo, reason: outcome });
  }

  fire(severity: IncidentLifecycleFields['severity'] = 'warning') {
    return this.send({ type: 'fired', severity, reason: untranslatedText('It fired.') });
  }

  quiet() {
    return this.send({ type: 'quiet', expired: false });
  }
}
