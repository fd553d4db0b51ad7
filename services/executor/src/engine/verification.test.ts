import { text } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { evaluateVerification } from './verification.ts';

const LIMITS = { timeout: 60_000, stable_for: 30_000 };
const healthy = (mark = 'a') => ({ state: 'healthy', reason: text('It is ready.', '已就绪。'), mark });
const pending = { state: 'pending', reason: text('It is not ready.', '未就绪。') };

/** Feeds checks, by the second, until there is an ending. */
function watch(checks) {
  let streak;
  for (const [second, health] of Object.entries(checks)) {
    const verdict = evaluateVerification(LIMITS, streak, {
      healths: [health].flat(),
      now: Number(second) * 1000,
      appliedAt: 0,
    });
    if (verdict.ending) return { second: Number(second), ...verdict.ending };
    streak = verdict.streak;
  }
  return undefined;
}

it('verifies only after an unbroken healthy time', () => {
  const checks = { 1: healthy(), 10: pending, 20: healthy(), 49: healthy(), 50: healthy() };
  expect(watch(checks)).toMatchObject({ second: 50, status: 'verified' });
});

it('is not fooled by a pod that is ready at every check and restarts between them', () => {
  const checks = { 1: healthy('a'), 31: healthy('b'), 61: healthy('c') };
  expect(watch(checks)).toMatchObject({ second: 61, status: 'failed' });
});

it('lets a healthy time that began before the limit finish after it', () => {
  expect(watch({ 50: healthy(), 70: healthy(), 80: healthy() })).toMatchObject({ second: 80, status: 'verified' });
});

it('watches afresh when it takes over late', () => {
  expect(watch({ 100: healthy(), 130: healthy() })).toMatchObject({ second: 130, status: 'verified' });
});

it('fails at the limit unless every target is healthy, and says why', () => {
  expect(watch({ 1: [healthy(), pending], 60: [healthy(), pending] })).toEqual({
    second: 60,
    status: 'failed',
    reason: text('The change was not verified within 1m. It is not ready.', '变更未能在 1m 内通过验证。未就绪。'),
  });
});

it("offers no undo over someone else's change", () => {
  const checks = { 1: [{ state: 'broken' }, { state: 'overtaken' }] };
  expect(watch(checks)).toMatchObject({ status: 'failed', withholdsUndo: true });
});
