import type { Config } from '@dod/config';
import { formatDuration, joinSentences, type Text, text } from '@dod/runtime';
import type { TargetHealth } from './action-step.ts';
import type { RunResult } from './types.ts';

const DID_NOT_HELP = text('The change did not help.', '变更没有解决问题。');
const FLAPPING = text('Its pods are ready at times, and do not stay so.', '其 Pod 时而就绪，但不能保持。');

/** An unbroken series of healthy checks. */
export interface HealthyStreak {
  since: number;
  mark: string;
}

interface HealthCheck {
  /** One for each target. */
  healths: TargetHealth[];
  now: number;
  appliedAt: number;
}

/** The result of a run whose change has failed for good, or has been replaced by someone else's. */
export function findFailedHealthResult(healths: TargetHealth[]): RunResult | undefined {
  const overtaken = healths.find(({ state }) => state === 'overtaken');
  if (overtaken) return { status: 'failed', reason: overtaken.reason, withholdsUndo: true };
  const broken = healths.find(({ state }) => state === 'broken');
  return broken && { status: 'failed', reason: joinSentences(DID_NOT_HELP, broken.reason) };
}

/** Takes one more health check, and returns the result or the streak so far. A streak that began in time may finish late. */
export function evaluateVerification(
  { timeout, stable_for: stableFor }: Config['verification'],
  before: HealthyStreak | undefined,
  { healths, now, appliedAt }: HealthCheck,
): { ending?: RunResult; streak?: HealthyStreak } {
  const failure = findFailedHealthResult(healths);
  if (failure) return { ending: failure };

  const late = now - appliedAt >= timeout;
  const [limit, period] = [formatDuration(timeout), formatDuration(stableFor)];
  const notVerified = text(`The change was not verified within ${limit}.`, `变更未能在 ${limit} 内通过验证。`);
  const timedOut = (why: Text): { ending: RunResult } => ({
    ending: { status: 'failed', reason: joinSentences(notVerified, why) },
  });
  const unhealthy = healths.find(({ state }) => state !== 'healthy');
  if (unhealthy) return late ? timedOut(unhealthy.reason) : {};

  const mark = healths.map((health) => health.state === 'healthy' && health.mark).join();
  if (late && before && before.mark !== mark) return timedOut(FLAPPING);
  const streak = before?.mark === mark ? before : { since: now, mark };
  if (now - streak.since < stableFor) return { streak };
  const held = text(`That held for ${period}.`, `此状态已保持 ${period}。`);
  return { ending: { status: 'verified', reason: joinSentences(...healths.map(({ reason }) => reason), held) } };
}
