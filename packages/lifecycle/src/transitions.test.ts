import { MINUTE_MS, untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { Timeline } from './testing/timeline.ts';
import { INCIDENT_TRANSITIONS, type IncidentState, type TransitionTrigger } from './transitions.ts';

/** FAILED is left in the same sweep that enters it, so a test has to put an incident there by hand. */
function failed() {
  const timeline = new Timeline();
  timeline.incident.state = 'FAILED';
  return timeline;
}

const IN_STATE: Partial<Record<IncidentState, () => Timeline>> = {
  ANALYZING: () => new Timeline(),
  FAILED: failed,
  WAITING_CONFIRM: () => new Timeline().plan(),
  AUTO_RESOLVING: () => new Timeline().plan().approve(),
  EXECUTING_SOP: () => new Timeline().plan().approve(true),
  DOD_NOTIFIED: () => new Timeline({ severity: 'critical' }).plan(),
  EVENT_CREATED: () => new Timeline({ severity: 'critical' }).plan().wait(10 * MINUTE_MS),
  RESOLVED: () => new Timeline().quiet(),
};

const CAUSE: Record<Exclude<TransitionTrigger, 'analyze'>, (timeline: Timeline) => unknown> = {
  analysis_failed: (t) => t.wait(30_000),
  propose: (t) => t.plan(),
  escalate: (t) => t.fire('critical'),
  run: (t) => t.approve(),
  run_sop: (t) => t.approve(true),
  run_failed: (t) => t.end('failed'),
  no_response: (t) => t.wait(10 * MINUTE_MS),
  escalate_to_lead: (t) => t.send({ type: 'escalated', actor: 'admin', reason: untranslatedText('Help.') }),
  verified: (t) => t.end('verified'),
  recovered: (t) => t.quiet().send({ type: 'rechecked', fault: 'gone' }),
  resolve: (t) => t.send({ type: 'resolved', actor: 'admin', reason: untranslatedText('Done.') }),
  reopen: (t) => t.fire(),
  close: (t) => t.send({ type: 'closed', actor: 'admin', reason: untranslatedText('Done.') }),
};

const rows = Object.entries(INCIDENT_TRANSITIONS).flatMap(([trigger, { from, to }]) =>
  from.map((state) => [state, trigger, to]),
);

describe('the transition table', () => {
  it('opens an incident as NEW, and starts its analysis at once', () => {
    expect(new Timeline().history.map(({ from, to }) => [from, to])).toEqual([
      [null, 'NEW'],
      ['NEW', 'ANALYZING'],
    ]);
  });

  it.each(rows.filter(([from]) => from !== 'NEW'))('takes %s by %s to %s', (from, trigger, to) => {
    const timeline = IN_STATE[from as IncidentState]!();
    expect(timeline.incident.state).toBe(from);
    const seen = timeline.history.length;
    CAUSE[trigger as keyof typeof CAUSE](timeline);
    expect(timeline.history.slice(seen)).toContainEqual(expect.objectContaining({ from, event: trigger, to }));
  });

  it.each([
    ['WAITING_CONFIRM', 'close', /Resolve it first/],
    ['AUTO_RESOLVING', 'close', /Resolve it first/],
    ['AUTO_RESOLVING', 'run', /is AUTO_RESOLVING/],
    ['RESOLVED', 'run', /is RESOLVED/],
    ['RESOLVED', 'resolve', /already RESOLVED/],
  ] as const)('refuses to take %s by %s', (from, trigger, message) => {
    expect(() => CAUSE[trigger](IN_STATE[from]!())).toThrow(message);
  });

  it('starts no SOP once a fix has written', () => {
    expect(() => new Timeline().plan().approve().write().approve(true)).toThrow(/already under way/);
  });
});
