import { DAY_MS, HOUR_MS, MINUTE_MS, untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { Timeline } from '../testing/timeline.ts';

const actor = 'oncall@example.com';
const ack = { type: 'acked', actor } as const;
const assign = (assignee = 'dev@example.com') => ({ type: 'assigned', actor, assignee }) as const;
const snooze = (durationMs: number) => ({ type: 'snoozed', actor, durationMs }) as const;
const escalate = { type: 'escalated', actor, reason: untranslatedText('Help.') } as const;
const critical = () => new Timeline({ severity: 'critical' }).giveUp();

describe('assigning', () => {
  it('pages, ends the acknowledgement, and escalates if the assignee does not answer', () => {
    const timeline = critical().send(ack).wait(HOUR_MS).send(assign());
    expect(timeline.incident).toMatchObject({ assignee: 'dev@example.com', ackedBy: null });
    expect(timeline.last.announcement).toMatchObject({ kind: 'page', event: 'assigned' });
    expect(timeline.wait(10 * MINUTE_MS - 1).incident.state).toBe('DOD_NOTIFIED');
    expect(timeline.wait(1).incident.state).toBe('EVENT_CREATED');
  });

  it('to oneself is an acknowledgement', () => {
    const { incident, last } = critical().send(assign(actor));
    expect([incident.assignee, incident.ackedBy, last.announcement?.kind]).toEqual([actor, actor, 'card']);
  });

  it('ends when someone else takes the incident, or it reopens', () => {
    expect(critical().send(assign(), ack).incident.assignee).toBeNull();
    expect(critical().send(assign()).quiet().fire().incident.assignee).toBeNull();
  });
});

const join = { type: 'fired', severity: 'critical', reason: untranslatedText('It fired.'), isUnseen: true } as const;

describe('a different critical alert', () => {
  it.each([
    ['critical', [snooze(HOUR_MS)], actor],
    ['warning', [snooze(HOUR_MS)], actor],
    ['warning', [ack], actor],
    ['critical', [{ ...ack, actor: 'Owner@example.com' }, snooze(HOUR_MS)], 'owner@example.com'],
    ['critical', [{ ...snooze(HOUR_MS), actor: 'admin' }], null],
    ['warning', [snooze(DAY_MS)], null],
  ])('in a %s incident after %j pages %s', (severity, acts, assignee) => {
    const timeline = new Timeline({ severity }).giveUp().send(...acts);
    const { incident, last } = timeline.wait(MINUTE_MS).send(join);
    expect([last.announcement?.kind, incident.assignee, incident.snoozedUntil]).toEqual(['page', assignee, null]);
  });

  it('pages until someone answers, while a fix waits for its alert to clear', () => {
    const timeline = new Timeline({ severity: 'critical' }).plan().approve().write();
    timeline.send({ type: 'fix_applied', planId: 'p1', clearBy: new Date(Number(timeline.now) + HOUR_MS) });
    expect(timeline.wait(6 * MINUTE_MS).pages).toEqual(['escalate']);
    expect(timeline.send(join).wait(6 * MINUTE_MS).pages).toEqual(['escalate', 'alert_joined', 'repeat']);
    expect(timeline.send(ack).wait(6 * MINUTE_MS).pages).toHaveLength(3);
  });
});

describe('snoozing', () => {
  it('holds every page back until it ends, and then pages', () => {
    const timeline = critical().send(snooze(HOUR_MS));
    const before = timeline.pages;
    expect(timeline.wait(HOUR_MS - 1).pages).toEqual(before);
    expect(timeline.wait(1).pages).toEqual([...before, 'snooze_ended']);
    expect(timeline.wait(10 * MINUTE_MS).incident.state).toBe('EVENT_CREATED');
  });

  it('outlasts an acknowledgement, or reminds its owner', () => {
    const timeline = critical()
      .send(ack)
      .wait(3 * HOUR_MS)
      .send(snooze(2 * HOUR_MS));
    const before = timeline.pages;
    expect(timeline.wait(2 * HOUR_MS).pages).toEqual([...before, 'snooze_ended']);
    const owned = critical().send(ack, snooze(HOUR_MS)).wait(HOUR_MS);
    expect(owned.last.announcement).toMatchObject({ kind: 'card', event: 'snooze_ended' });
  });

  it('ends when the severity rises', () => {
    const timeline = new Timeline().giveUp().send(snooze(DAY_MS)).fire('critical');
    expect([timeline.incident.snoozedUntil, timeline.pages]).toEqual([null, ['severity_raised']]);
  });

  it('is bounded', () => {
    expect(() => critical().send(snooze(4 * HOUR_MS + 1))).toThrow('1m to 4h');
    expect(() => new Timeline().send(snooze(DAY_MS + 1))).toThrow('1m to 1d');
    expect(() => new Timeline().send(snooze(0))).toThrow('1m to 1d');
  });
});

describe('escalating', () => {
  it('takes one step of the chain each time, and pages at night too', () => {
    const timeline = new Timeline({ at: new Date('2027-03-02T03:00:00Z') }).plan().send(ack);
    const states = [1, 2, 3].map(() => timeline.send(escalate).incident.state);
    expect(states).toEqual(['DOD_NOTIFIED', 'EVENT_CREATED', 'EVENT_CREATED']);
    expect(timeline.pages).toEqual(['escalate', 'escalate_to_lead', 'escalated']);
    expect(timeline.incident).toMatchObject({ ackedBy: null, planStatus: 'awaits_approval' });
  });

  it('leaves a run alone', () => {
    const timeline = new Timeline().plan().approve().send(escalate);
    expect([timeline.incident.state, timeline.pages]).toEqual(['AUTO_RESOLVING', ['escalated']]);
  });
});

describe.each([assign(), snooze(HOUR_MS), escalate])('$type', (signal) => {
  it('stops a plan from running by itself', () => {
    expect(new Timeline().plan(true).send(signal).incident.planStatus).toBe('awaits_approval');
  });

  it('is refused for an incident that has ended, or is linked', () => {
    expect(() => new Timeline().quiet().send(signal)).toThrow('already RESOLVED');
    expect(() => new Timeline().diagnose().send({ type: 'linked', parentId: 'INC-7' }, signal)).toThrow('INC-7');
  });
});
