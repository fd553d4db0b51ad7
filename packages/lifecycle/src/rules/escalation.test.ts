import { MINUTE_MS, untranslatedText } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { Timeline } from '../testing/timeline.ts';

const escalation = [
  { notify: 'primary', wait: '2m' },
  { notify: 'second@example.com', wait: '3m' },
  { notify: 'lead' },
];
const open = () => new Timeline({ severity: 'critical', config: { escalation } });
const place = ({ incident }: Timeline) => [incident.state, incident.escalationStep];

describe('an escalation policy', () => {
  it.each(['giveUp', 'plan'] as const)('pages each step after the wait of the one before: %s', (diagnosis) => {
    const timeline = open()[diagnosis]();
    const before = timeline.pages.length;
    expect(timeline.wait(2 * MINUTE_MS - 1).pages).toHaveLength(before);
    expect(place(timeline.wait(1))).toEqual(['DOD_NOTIFIED', 1]);
    expect(timeline.wait(3 * MINUTE_MS - 1).incident.state).toBe('DOD_NOTIFIED');
    expect(timeline.wait(1).incident.state).toBe('EVENT_CREATED');
    expect(timeline.pages.slice(before)).toEqual(['escalated', 'no_response']);
  });

  it('leaves a waiting plan open to approval', () => {
    expect(
      open()
        .plan()
        .wait(2 * MINUTE_MS)
        .approve().incident.state,
    ).toBe('AUTO_RESOLVING');
  });

  it('stops at an acknowledgement', () => {
    const timeline = open()
      .giveUp()
      .wait(2 * MINUTE_MS)
      .send({ type: 'acked', actor: 'second@example.com' });
    expect(place(timeline.wait(60 * MINUTE_MS))).toEqual(['DOD_NOTIFIED', 1]);
  });

  it('skips nobody after an outage, or when a person escalates', () => {
    expect(
      place(
        open()
          .giveUp()
          .sleep(60 * MINUTE_MS),
      ),
    ).toEqual(['DOD_NOTIFIED', 1]);
    const escalated = open()
      .giveUp()
      .send({ type: 'escalated', actor: 'admin', reason: untranslatedText('Help.') });
    expect(place(escalated)).toEqual(['DOD_NOTIFIED', 1]);
  });
});
