import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS, untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { Timeline } from './testing/timeline.ts';

const NIGHT = new Date('2027-03-02T03:00:00Z');
const FRIDAY_EVENING = new Date('2027-03-05T17:55:00Z');
const critical = () => new Timeline({ severity: 'critical' });
const events = (timeline: Timeline) => timeline.history.map(({ event }) => event);

describe('time limits', () => {
  it.each([
    ['ANALYZING', () => new Timeline(), 30 * SECOND_MS, 'DOD_NOTIFIED'],
    ['WAITING_CONFIRM', () => new Timeline().plan(), 20 * MINUTE_MS, 'DOD_NOTIFIED'],
    ['AUTO_RESOLVING', () => new Timeline().plan().approve(), 5 * MINUTE_MS, 'DOD_NOTIFIED'],
    ['EXECUTING_SOP', () => new Timeline().plan().approve(true), 5 * MINUTE_MS, 'DOD_NOTIFIED'],
    ['DOD_NOTIFIED', () => critical().giveUp(), 10 * MINUTE_MS, 'EVENT_CREATED'],
    ['RESOLVED', () => new Timeline().quiet(), DAY_MS, 'CLOSED'],
  ])('%s lasts until its limit, and no longer', (state, start, limit, next) => {
    const timeline = start().wait(limit - 1);
    expect(timeline.incident.state).toBe(state);
    expect(timeline.wait(1).incident.state).toBe(next);
  });

  it("takes a team's own time-outs", () => {
    const config = { timeouts: { dod_response: '1m', sop_execution: '10s', high_risk_confirm: '4m' } };
    expect(new Timeline({ config }).giveUp().wait(MINUTE_MS).incident.state).toBe('EVENT_CREATED');
    expect(
      new Timeline({ config })
        .plan()
        .approve()
        .wait(10 * SECOND_MS).incident.state,
    ).toBe('DOD_NOTIFIED');
    expect(new Timeline({ config }).plan().wait(4 * MINUTE_MS - 1).incident.state).toBe('WAITING_CONFIRM');
    expect(new Timeline({ config }).plan().wait(4 * MINUTE_MS).incident.state).toBe('DOD_NOTIFIED');
  });

  it('records a failed analysis, and still takes the diagnosis when it comes', () => {
    const timeline = new Timeline().wait(MINUTE_MS).plan();
    expect(timeline.history.map(({ to }) => to)).toContain('FAILED');
    expect(timeline.incident).toMatchObject({ state: 'DOD_NOTIFIED', planStatus: 'awaits_approval' });
  });

  it('asks again each 30 s for a pending diagnosis', () => {
    const asked = critical()
      .wait(90 * SECOND_MS)
      .changes.flatMap(({ requests }) => requests);
    expect(asked).toEqual(['diagnosis', 'diagnosis', 'diagnosis', 'diagnosis']);
  });

  it('diagnoses again when alerts join an incident that has no plan, at most each 10 s', () => {
    const timeline = new Timeline()
      .giveUp()
      .fire()
      .fire()
      .wait(10 * SECOND_MS - 1);
    expect(timeline.incident.pending).toBeNull();
    expect(timeline.wait(1).last.requests).toEqual(['diagnosis']);
    expect(new Timeline().plan().fire().wait(MINUTE_MS).incident.pending).toBeNull();
  });

  it('never runs a waiting plan by time-out: it reminds, escalates, and keeps the plan', () => {
    const timeline = new Timeline().plan().wait(7 * DAY_MS);
    expect(events(timeline).slice(3, 7)).toEqual(['propose', 'reminder', 'escalate', 'no_response']);
    expect(timeline.incident).toMatchObject({ state: 'EVENT_CREATED', planStatus: 'awaits_approval' });
    expect(timeline.changes.flatMap(({ requests }) => requests)).not.toContain('consent');
  });

  it('pages a critical incident at once, then its lead, and each 5 minutes in between', () => {
    const timeline = new Timeline({ severity: 'critical', at: NIGHT }).giveUp().wait(70 * MINUTE_MS);
    const halfHour = [...Array(5).fill('repeat'), 'reminder'];
    expect(timeline.pages).toEqual(['escalate', 'repeat', 'no_response', ...halfHour, ...halfHour]);
    expect(events(timeline)).not.toContain('repeat');
  });

  it('repeats a page as often as configured, once after an outage, and not after an acknowledgement', () => {
    const config = { timeouts: { page_repeat: '1m', dod_response: '1h' } };
    const timeline = new Timeline({ severity: 'critical', config }).giveUp().wait(2 * MINUTE_MS);
    expect(timeline.pages).toEqual(['escalate', 'repeat', 'repeat']);
    expect(timeline.sleep(20 * MINUTE_MS).pages).toHaveLength(4);
    expect(timeline.send({ type: 'acked', actor: 'oncall' }).wait(HOUR_MS).pages).toHaveLength(4);
  });

  it('holds a warning through the night, and through the weekend', () => {
    const night = new Timeline({ at: NIGHT }).giveUp().wait(6 * HOUR_MS - 1);
    expect(night.pages).toEqual([]);
    expect(night.wait(1).pages).toEqual(['no_response']);
    expect(new Timeline({ at: FRIDAY_EVENING }).giveUp().incident.deadline).toEqual(new Date('2027-03-08T09:00:00Z'));
  });

  it('does not fire at night a deadline that an outage made it miss by day', () => {
    expect(new Timeline().giveUp().sleep(16 * HOUR_MS).pages).toEqual([]);
  });

  it('keeps info in digests, with a daily reminder', () => {
    const timeline = new Timeline({ severity: 'info' }).giveUp().wait(2 * DAY_MS);
    expect(new Set(timeline.announcements.map(({ kind }) => kind))).toEqual(new Set(['digest']));
    expect(events(timeline).filter((event) => event === 'reminder')).toHaveLength(2);
  });

  it('pages at any hour for a run that wrote and then timed out', () => {
    expect(
      new Timeline({ at: NIGHT })
        .plan()
        .approve()
        .write()
        .wait(5 * MINUTE_MS).pages,
    ).toEqual(['run_failed']);
  });
});

describe('an acknowledgement', () => {
  const acked = (timeline = critical()) => timeline.giveUp().send({ type: 'acked', actor: 'oncall' });

  it('stops escalation for 4 hours', () => {
    const timeline = acked().wait(4 * HOUR_MS - 1);
    expect(timeline.incident).toMatchObject({ state: 'DOD_NOTIFIED', ackedBy: 'oncall' });
    expect(timeline.wait(1 + 10 * MINUTE_MS).pages).toEqual(['escalate', 'ack_expired', 'repeat', 'no_response']);
  });

  it('ends when severity rises, and when the incident reopens', () => {
    expect(acked(new Timeline()).fire('critical').pages).toEqual(['severity_raised']);
    expect(acked().quiet().fire('critical').incident.ackedBy).toBeNull();
    expect(acked().fire('critical').incident.ackedBy).toBe('oncall');
  });
});

describe('consent to a medium-risk plan', () => {
  const delivered = () => {
    const timeline = new Timeline().plan(true).wait(5 * SECOND_MS);
    return timeline.send({ type: 'plan_delivered', planId: 'p1', at: timeline.now });
  };
  const asked = (timeline: Timeline) => timeline.changes.some(({ requests }) => requests.includes('consent'));

  it('is asked for 30 s after the card was delivered', () => {
    const timeline = delivered().wait(30 * SECOND_MS - 1);
    expect(asked(timeline)).toBe(false);
    expect(asked(timeline.wait(1))).toBe(true);
  });

  it('is never asked for while the card is undelivered', () => {
    expect(asked(new Timeline().plan(true).wait(DAY_MS))).toBe(false);
  });

  it('is not given by a late deadline', () => {
    const timeline = delivered().sleep(2 * MINUTE_MS);
    expect(asked(timeline)).toBe(false);
    expect(timeline.incident.planStatus).toBe('awaits_approval');
  });

  it('lapses if safety-audit does not act within 10 s', () => {
    expect(delivered().wait(40 * SECOND_MS).incident.planStatus).toBe('awaits_approval');
  });

  it.each([
    { type: 'acked', actor: 'oncall' },
    { type: 'rejected', actor: 'oncall', reason: untranslatedText('No.') },
    { type: 'silenced', until: new Date('2027-03-03') },
    { type: 'quiet', expired: false },
  ] as const)('is withdrawn when the incident is $type', (signal) => {
    expect(asked(delivered().send(signal).wait(HOUR_MS))).toBe(false);
  });
});
