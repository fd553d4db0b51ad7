import { MINUTE_MS, untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { Timeline } from '../testing/timeline.ts';

const onDiagnosed = (one: Timeline, more = {}) =>
  one.send({
    type: 'diagnosed',
    round: one.incident.round,
    fault: null,
    reason: untranslatedText('Unknown.'),
    revisable: true,
    ...more,
  });
const handedOver = (one: Timeline) => one.send({ type: 'no_plan', news: false, reason: untranslatedText('No cause.') });
const undecided = (options?: object) => handedOver(onDiagnosed(new Timeline(options)));
const revise = (one: Timeline, byModel = true) =>
  one.send({ type: 'revised', byModel, reason: untranslatedText('The pool is full.') });
const onPlanProposed = (one: Timeline) =>
  one.send({ type: 'planned', planId: 'p1', consent: false, reason: untranslatedText('Restart.') });

describe("a model's revision", () => {
  it('is asked for beside the decision, which does not wait for it', () => {
    expect(onDiagnosed(new Timeline()).last.requests.sort()).toEqual(['decision', 'revision']);
  });

  it('updates the card without a page, and is decided on', () => {
    const { last } = revise(undecided({ severity: 'critical' }));
    expect(last).toMatchObject({ announcement: { kind: 'card', event: 'revised' }, requests: ['decision'] });
    expect(last.incident).toMatchObject({ byModel: true, fault: null, revisingUntil: null });
  });

  it('is only noted when it found nothing', () => {
    const { last } = revise(undecided(), false);
    expect(last).toMatchObject({ history: [{ event: 'not_revised' }], announcement: undefined, requests: [] });
  });

  it('lapses a plan that was waiting', () => {
    expect(revise(onPlanProposed(undecided())).incident.planStatus).toBe('settled');
  });

  it.each<[string, (one: Timeline) => Timeline]>([
    ['a plan has been approved', (one) => onPlanProposed(one).approve()],
    ['a write has started', (one) => onPlanProposed(one).approve().write().end('failed')],
    ['the incident has ended', (one) => one.quiet()],
    ['another incident speaks for it', (one) => one.send({ type: 'linked', parentId: 'INC-1' })],
    ['code has found the cause', (one) => onDiagnosed(one.fire().wait(MINUTE_MS), { fault: 'f', revisable: false })],
    ['its time is up', (one) => one.wait(5 * MINUTE_MS)],
  ])('changes nothing once %s', (_when, then) => {
    const { last } = revise(then(undecided()));
    expect(last).toMatchObject({ history: [], requests: [], incident: { byModel: false } });
  });

  it('is not started over by an alert that joins', () => {
    expect(onDiagnosed(undecided().fire().wait(MINUTE_MS)).last.requests).toEqual(['decision']);
  });

  it('is given up in the history when no answer comes', () => {
    expect(
      undecided()
        .wait(5 * MINUTE_MS)
        .history.map(({ event }) => event),
    ).toContain('not_revised');
  });
});
