import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { MuteIndex } from './mute-index.ts';
import { silenceToMute } from './mutes.ts';

const name = fc.constantFrom('app', 'groupKey', 'constructor');
const pattern = fc.constantFrom('', 'a', 'b', 'a.*', '.*b', 'a|ab');
const matcher = fc.tuple(name, fc.constantFrom('=', '=~', '!=', '!~'), pattern).map(([n, op, v]) => `${n}${op}"${v}"`);
const incidentId = fc.constantFrom(null, 'INC-1', 'INC-2');
const groupKey = fc.constantFrom('one', 'two');
const silence = fc.record({
  matchers: fc.array(matcher, { maxLength: 2 }),
  incidentId,
  groupKey,
  isDeleted: fc.boolean(),
});
const alert = fc.record({ labels: fc.dictionary(name, fc.constantFrom('', 'a', 'b', 'ab')), incidentId, groupKey });
const kind = { name: 'Down', severity: 'warning' } as const;
const now = new Date(0);

it('finds the mute that trying each in turn would', () => {
  fc.assert(
    fc.property(fc.array(silence), alert, (silences, fields) => {
      const index = new MuteIndex();
      const mutes = silences.map((one, id) =>
        silenceToMute({ ...one, id: String(id), alertKinds: [kind], startsAt: now, endsAt: new Date(1000 - id) }),
      );
      for (const mute of mutes) index.set(mute);
      for (const [id, { isDeleted }] of silences.entries()) if (isDeleted) index.delete(String(id));
      const target = { ...fields, ...kind };
      expect(index.find(target, now)).toBe(mutes.find((mute, id) => !silences[id]?.isDeleted && mute.covers(target)));
    }),
    { numRuns: 1000 },
  );
});

it('tries one of thousands of patterns that share a namespace', () => {
  const index = new MuteIndex();
  let tried = 0;
  for (let n = 0; n < 2000; n++) {
    const matchers = ['namespace="shop"', `pod=~"web${n}-.*"`];
    const mute = silenceToMute({ id: String(n), matchers, incidentId: null, startsAt: now, endsAt: new Date(1000) });
    index.set({ ...mute, covers: (target) => ++tried > 0 && mute.covers(target) });
  }
  const labels = { namespace: 'shop', pod: 'web12-abc' };
  expect(index.find({ ...kind, labels, groupKey: 'one', incidentId: null }, now)?.id).toBe('12');
  expect(tried).toBeLessThanOrEqual(2);
});
