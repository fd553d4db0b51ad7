import { expect, it } from '@jest/globals';
import { summarizeFixAttempts } from './fix-records.ts';
import { recommendFix } from './recommend-fix.ts';

/** `+` worked and `-` failed, the latest first. */
const runsOf = (type: string, results: string) =>
  results.split('').map((sign) => ({ fix: { kind: 'fix', actions: [{ type }] } as any, worked: sign === '+' }));
const records = (...runs: ReturnType<typeof runsOf>[]) => [...summarizeFixAttempts(runs.flat()).values()];

it.each([
  ['-', false],
  ['--', true],
  ['--++++++', true],
  ['-+-+-', true],
  ['-+-++-', false],
  ['+--', false],
])('of the runs %s, keepsFailing is %s', (results, expected) => {
  expect(records(runsOf('restart', results))[0]?.keepsFailing).toBe(expected);
});

it('recommends the best-proven fix, then what a person did, then tuning the alert', () => {
  const quiet = { ended: 5, endedAlone: 5, fixes: [], manualFix: undefined };
  const fixes = records(runsOf('restart', '+'), runsOf('scale', '++++-++++'));
  expect(recommendFix({ ...quiet, fixes })).toMatchObject({ record: { fix: { actions: [{ type: 'scale' }] } } });
  const failing = records(runsOf('restart', '--++++'));
  expect(recommendFix({ ...quiet, fixes: failing, manualFix: 'renewed it' })).toEqual({
    kind: 'manual',
    text: 'renewed it',
  });
  expect(recommendFix(quiet)).toEqual({ kind: 'tune_alert' });
  expect(recommendFix({ ...quiet, endedAlone: 3 })).toBeUndefined();
});
