import type { AlertEvent } from '@dod/alerts';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { type AlertRow, applyNoticeToAlert, createResolveNotice } from './alert-notices.ts';

/** Times are in seconds. */
function seen(
  status: AlertEvent['status'],
  received: number,
  start: number | null,
  end: number | null = null,
): AlertEvent {
  const ms = (seconds: number | null) => (seconds === null ? null : seconds * 1000);
  const alert = {
    source: 'alertmanager',
    cluster: '',
    fingerprint: 'f',
    name: 'A',
    severity: 'warning',
    labels: {},
    url: '',
  } as const;
  return {
    ...alert,
    annotations: { seen: String(received) },
    status,
    receivedAt: received * 1000,
    startsAt: ms(start),
    endsAt: ms(end),
  };
}
const firing = (received: number, start: number | null) => seen('firing', received, start);
const resolved = (received: number, start: number | null, end: number | null) => seen('resolved', received, start, end);
const play = (notices: AlertEvent[]) => notices.reduce<AlertRow | undefined>(applyNoticeToAlert, undefined)!;

describe("an alert's status", () => {
  it.each([
    ['a repeat', [firing(1, 0), firing(2, 0)], 'firing'],
    ['a resolve', [firing(1, 0), resolved(10, 0, 9)], 'resolved'],
    ['a resolve that never fired', [resolved(10, 0, 9)], 'resolved'],
    ['a late duplicate', [firing(1, 0), resolved(10, 0, 9), firing(29.9, 0)], 'resolved'],
    ['the same occurrence after 20 s', [firing(1, 0), resolved(10, 0, 9), firing(30, 0)], 'firing'],
    ['a new occurrence at once', [firing(1, 0), resolved(10, 0, 9), firing(11, 10)], 'firing'],
    ['a new occurrence that overlaps the last', [firing(1, 0), resolved(10, 0, 9), firing(11, 8)], 'firing'],
    ['the resolve of an earlier occurrence', [firing(1, 0), firing(21, 20), resolved(22, 0, 9)], 'firing'],
    ['an old resolve after the present one', [firing(21, 20), resolved(31, 20, 30), resolved(32, 0, 9)], 'resolved'],
    [
      'a resolve after one that ended in the future',
      [firing(1, 0), resolved(10, 0, 300), firing(21, 20), resolved(31, 20, 30)],
      'resolved',
    ],
    ['a start that moved earlier', [firing(11, 10), resolved(21, 5, 20)], 'resolved'],
    ["a sender's clock that is ahead", [firing(1, 500), resolved(10, 500, null)], 'resolved'],
    ["a sender's clock that is ahead, and a bare resolve", [firing(1, 500), resolved(10, null, null)], 'resolved'],
    ['a sender with no times', [firing(1, null), resolved(2, null, null), firing(3, null)], 'firing'],
    ['a sender that times only its resolve', [firing(1, null), firing(20, null), resolved(21, null, 19)], 'resolved'],
  ])('after %s', (_name, notices, status) => {
    expect(play(notices).status).toBe(status);
    expect(play(notices.toReversed()).status).toBe(status);
  });

  it('keeps the first start of a sender with no times', () => {
    expect(play([firing(1, null), firing(50, null)]).startsAt).toEqual(new Date(1000));
  });

  it('is expired by us, and fires again as soon as it is heard of', () => {
    const alert = play([firing(1, 0)]);
    const expired = applyNoticeToAlert(alert, createResolveNotice(alert, new Date(100_000), true));
    expect(expired.status).toBe('expired');
    expect(applyNoticeToAlert(expired, firing(101, 0)).status).toBe('firing');
  });

  it('is the same whatever the order and the duplicates', () => {
    const time = fc.integer({ min: 0, max: 100 });
    const notice = fc.oneof(
      fc.tuple(time, time).map(([at, start]) => firing(at, start)),
      fc.tuple(time, time, time).map(([at, start, end]) => resolved(at, start, end)),
    );
    const deliveries = fc
      .uniqueArray(notice, { minLength: 1, maxLength: 8, selector: ({ receivedAt }) => receivedAt })
      .chain((notices) =>
        fc.tuple(
          fc.constant(notices),
          fc.shuffledSubarray([...notices, ...notices], { minLength: 2 * notices.length }),
        ),
      );
    fc.assert(
      fc.property(deliveries, ([notices, shuffled]) => {
        expect(play(shuffled)).toEqual(play(notices.toSorted((one, other) => one.receivedAt - other.receivedAt)));
      }),
      { seed: 20270101, numRuns: 2000 },
    );
  });
});
