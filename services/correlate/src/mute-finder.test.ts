import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { createMuteFinder } from './mute-finder.ts';
import { silenceToMute } from './mutes.ts';

const name = fc.constantFrom('app', 'groupKey', 'constructor');
const value = fc.constantFrom('', 'a', 'b');
const matcher = fc.tuple(name, fc.constantFrom('=', '=', '!=', '=~'), value).map(([n, op, v]) => `${n}${op}"${v}"`);
const incidentId = fc.constantFrom(null, 'INC-1', 'INC-2');
const groupKey = fc.constantFrom('one', 'two');
const silence = fc.record({ matchers: fc.array(matcher, { maxLength: 2 }), incidentId, groupKey });
const alert = fc.record({ labels: fc.dictionary(name, value), incidentId, groupKey });

it('finds the mute that trying each in turn would', () => {
  fc.assert(
    fc.property(fc.array(silence), alert, (silences, one) => {
      const mutes = silences.map((fields, id) => silenceToMute({ ...fields, id, endsAt: new Date() }));
      expect(createMuteFinder(mutes)(one)).toBe(mutes.find((mute) => mute.covers(one)));
    }),
    { numRuns: 1000 },
  );
});
