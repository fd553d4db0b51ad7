import { DAY_MS, HOUR_MS, MINUTE_MS, Refusal, SECOND_MS, untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { Timeline } from './testing/timeline.ts';
import { INCIDENT_TRANSITIONS, isOpenState } from './transitions.ts';

const requestRecheck = (fault: 'gone' | 'remains' | 'unknown') => ({ type: 'rechecked', fault }) as const;

describe('when every alert resolves', () => {
  it('resolves an incident with no diagnosed fault, and names an expiry', () => {
    expect(new Timeline().giveUp().quiet().incident).toMatchObject({ state: 'RESOLVED', resolution: 'recovered' });
    const expired = new Timeline().giveUp().send({ type: 'quiet', expired: true });
    expect(expired.last.announcement?.reason).toMatch(/expired/);
  });

  it('resolves once the fault is seen to be gone, and the plan lapses', () => {
    const timeline = new Timeline().plan().quiet();
    expect(timeline.last).toMatchObject({ requests: ['recheck'], incident: { state: 'WAITING_CONFIRM' } });
    expect(timeline.send(requestRecheck('gone')).incident).toMatchObject({ state: 'RESOLVED', planStatus: 'settled' });
  });

  it.each(['remains', 'unknown'] as const)(
    'stays open when the fault %s, and doubts Prometheus only later',
    (fault) => {
      const timeline = new Timeline().plan().quiet();
      const recheckFor = (minutes: number) => {
        for (let count = 0; count < minutes * 2; count++) timeline.send(requestRecheck(fault)).wait(30 * SECOND_MS);
        return timeline.announcements
          .map(({ event }) => event)
          .filter((event) => /alerts_ended|signal_lost/.test(event));
      };
      expect(recheckFor(16)).toEqual(['alerts_ended']);
      expect(timeline.incident).toMatchObject({ resolution: null, signalLost: false });
      expect(recheckFor(10)).toEqual(['alerts_ended', 'signal_lost']);
      expect(timeline.incident).toMatchObject({ resolution: null, signalLost: true });
    },
  );

  it('has a waiting plan scored again when the severity rises', () => {
    const { last } = new Timeline().plan(true).fire('critical');
    expect(last.incident).toMatchObject({ planStatus: 'awaits_approval', consentAt: null, pending: 'decision' });
    expect(last.requests).toEqual(['decision']);
  });

  it('ignores a recheck that an alert has overtaken', () => {
    expect(new Timeline().plan().quiet().fire().send(requestRecheck('gone')).incident.state).toBe('WAITING_CONFIRM');
  });

  it('leaves a run that has written to its verification', () => {
    const timeline = new Timeline().plan().approve().write().quiet().send(requestRecheck('gone'));
    expect(timeline.incident.state).toBe('AUTO_RESOLVING');
    expect(timeline.end('failed').incident.state).toBe('DOD_NOTIFIED');
  });

  it('refuses the write of a run that recovery has overtaken', () => {
    expect(() => new Timeline().plan().approve().quiet().send(requestRecheck('gone')).write()).toThrow(Refusal);
  });
});

describe('a fix', () => {
  it('that does not help pages, offers the undo, and starts no second plan', () => {
    const timeline = new Timeline().plan().approve().write().end('failed', true);
    expect(timeline.last).toMatchObject({ requests: ['decision'], announcement: { kind: 'page' } });
    timeline
      .send({ type: 'no_plan', news: false, reason: untranslatedText('No undo.') })
      .fire()
      .wait(HOUR_MS);
    expect(timeline.changes.slice(1).flatMap(({ requests }) => requests)).not.toContain('diagnosis');
  });

  it('whose target changed is dropped, and the incident is diagnosed again', () => {
    expect(new Timeline().plan().approve().end('lapsed').last).toMatchObject({
      requests: ['diagnosis'],
      incident: { state: 'DOD_NOTIFIED' },
    });
  });

  it('that was verified reopens if its alerts still fire 20 minutes later', () => {
    const fixed = () => new Timeline().plan().approve().write().end('verified');
    expect(fixed().wait(20 * MINUTE_MS - 1).incident.state).toBe('RESOLVED');
    expect(fixed().wait(20 * MINUTE_MS).incident).toMatchObject({
      state: 'ANALYZING',
      writeStarted: false,
      planId: null,
    });
    expect(fixed().quiet().wait(HOUR_MS).incident.state).toBe('RESOLVED');
  });

  it('that was verified stays resolved for as long as its alerts are silenced', () => {
    const timeline = new Timeline({ severity: 'critical' }).plan().approve().write().end('verified');
    timeline.send({ type: 'silenced', until: new Date(timeline.now.getTime() + HOUR_MS) }).wait(HOUR_MS);
    expect(timeline.incident.state).toBe('RESOLVED');
    expect(timeline.send({ type: 'unsilenced' }).wait(SECOND_MS).incident.state).toBe('DOD_NOTIFIED');
  });
});

describe('a change that only contains the fault', () => {
  it('goes to a person, and resolves once the alerts and the fault are gone', () => {
    const timeline = new Timeline().plan().approve().write().end('contained');
    expect(timeline.incident.state).toBe('DOD_NOTIFIED');
    expect(timeline.last.announcement).toMatchObject({ kind: 'card', event: 'contained' });
    expect(timeline.quiet().send(requestRecheck('gone')).incident.state).toBe('RESOLVED');
  });
});

describe('flapping', () => {
  it('is held open, announced once, and resolves after half an hour of quiet', () => {
    const timeline = new Timeline({ severity: 'critical' });
    for (let flap = 0; flap < 3; flap++) timeline.quiet().fire('critical');
    expect(timeline.incident.flapping).toBe(true);
    const announced = timeline.giveUp().send({ type: 'acked', actor: 'oncall' }).announcements.length;
    for (let flap = 0; flap < 20; flap++) timeline.quiet().wait(MINUTE_MS).fire('critical').giveUp();
    timeline.quiet().wait(30 * MINUTE_MS - 1);
    expect(timeline.announcements).toHaveLength(announced);
    expect(timeline.incident.state).toBe('DOD_NOTIFIED');
    expect(timeline.wait(1).incident).toMatchObject({ state: 'RESOLVED', flapping: false });
  });
});

describe('who is notified', () => {
  it('nobody, in shadow', () => {
    expect(
      new Timeline({ severity: 'critical', config: { autonomy: 'shadow' } }).plan().wait(DAY_MS).announcements,
    ).toEqual([]);
  });

  it('nobody is paged while it is silenced, and is when the silence ends', () => {
    const timeline = new Timeline({ severity: 'critical' }).giveUp();
    timeline.send({ type: 'silenced', until: new Date(timeline.now.getTime() + HOUR_MS) }).wait(HOUR_MS);
    expect(timeline.pages).toEqual(['escalate']);
    expect(timeline.wait(MINUTE_MS).pages).toEqual(['escalate', 'unsilenced']);
  });

  it('the summary of old alerts pages only when one is critical', () => {
    expect(new Timeline({ summary: true }).fire('warning').wait(7 * DAY_MS).pages).toEqual([]);
    expect(new Timeline({ summary: true }).fire('critical').pages).toEqual(['severity_raised']);
  });

  it('a linked incident still announces its end', () => {
    const timeline = new Timeline().diagnose().send({ type: 'linked', parentId: 'INC-1' });
    expect(timeline.quiet().send(requestRecheck('gone')).last.announcement?.event).toBe('recovered');
  });

  it('a linked incident leaves it to its parent, and is looked at again when released', () => {
    const timeline = new Timeline().diagnose().send({ type: 'linked', parentId: 'INC-1' });
    const announced = timeline.announcements.length;
    expect(timeline.wait(3 * DAY_MS).announcements).toHaveLength(announced);
    expect(timeline.send({ type: 'released' }).last.requests).toEqual(['diagnosis']);
  });
});

describe('any sequence of signals', () => {
  const severity = fc.constantFrom('info', 'warning', 'critical');
  const step = fc.oneof(
    severity.map((one) => (t: Timeline) => t.fire(one)),
    fc.constantFrom(SECOND_MS, MINUTE_MS, 20 * MINUTE_MS, 5 * HOUR_MS).map((ms) => (t: Timeline) => t.wait(ms)),
    fc
      .constantFrom('verified', 'contained', 'failed', 'lapsed', 'undone')
      .map((outcome) => (t: Timeline) => t.end(outcome, outcome === 'failed')),
    fc.constantFrom('gone', 'remains').map((fault) => (t: Timeline) => t.send(requestRecheck(fault))),
    fc.constantFrom<(t: Timeline) => unknown>(
      (t) => t.quiet(),
      (t) => t.quiet(),
      (t) => t.incident.pending === 'diagnosis' && t.plan(),
      (t) =>
        t.incident.pending === 'diagnosis' && t.plan(true).send({ type: 'plan_delivered', planId: 'p1', at: t.now }),
      (t) => t.incident.pending === 'diagnosis' && t.giveUp(),
      (t) => t.incident.pending === 'diagnosis' && t.diagnose().send({ type: 'linked', parentId: 'INC-1' }),
      (t) => t.incident.planStatus?.startsWith('awaits') && t.approve(),
      (t) => t.write(),
      (t) => t.sleep(HOUR_MS),
      (t) => t.send({ type: 'released' }),
      (t) => t.send({ type: 'straggler' }),
      (t) => t.send({ type: 'acked', actor: 'oncall' }),
      (t) => t.send({ type: 'silenced', until: new Date(t.now.getTime() + HOUR_MS) }),
      (t) => t.send({ type: 'unsilenced' }),
      (t) => t.send({ type: 'assigned', actor: 'oncall', assignee: 'dev@example.com' }),
      (t) => t.send({ type: 'snoozed', actor: 'oncall', durationMs: 3 * HOUR_MS }),
      (t) => t.send({ type: 'escalated', actor: 'oncall', reason: untranslatedText('Help.') }),
      (t) => t.send({ type: 'resolved', actor: 'oncall', reason: untranslatedText('Done.') }),
    ),
  );

  function play(opening: string, steps: ((t: Timeline) => unknown)[]) {
    const timeline = new Timeline({ severity: opening });
    for (const one of steps) {
      try {
        one(timeline);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    return timeline;
  }

  it('moves only along the table, with an unbroken history, and always has a deadline', () => {
    const arrows = Object.values(INCIDENT_TRANSITIONS).flatMap(({ from, to }) => from.map((state) => `${state} ${to}`));
    const property = fc.property(severity, fc.array(step, { maxLength: 30, size: 'max' }), (opening, steps) => {
      const { history, changes } = play(opening, steps);
      const broken = history.filter(
        ({ from, to, version }, index) =>
          version !== index + 1 ||
          from !== (history[index - 1]?.to ?? null) ||
          (index > 0 && from !== to && !arrows.includes(`${from} ${to}`)),
      );
      expect(broken).toEqual([]);
      expect(changes.filter(({ incident }) => (incident.deadline === null) !== (incident.state === 'CLOSED'))).toEqual(
        [],
      );
    });
    fc.assert(property, { seed: 20270101, numRuns: 400 });
  });

  it('never leaves an open incident to go quiet', () => {
    const property = fc.property(severity, fc.array(step, { maxLength: 20, size: 'max' }), (opening, steps) => {
      const timeline = play(opening, steps);
      fc.pre(isOpenState(timeline.incident.state) && timeline.incident.parentId === null);
      const announced = timeline.announcements.length;
      for (let hours = 0; hours < 48 && timeline.announcements.length === announced; hours++) timeline.wait(HOUR_MS);
      expect(timeline.announcements.length).toBeGreaterThan(announced);
    });
    fc.assert(property, { seed: 20270101, numRuns: 200 });
  });
});
