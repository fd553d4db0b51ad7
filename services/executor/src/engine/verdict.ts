import type { Config } from '@dod/config';
import { formatDuration } from '@dod/runtime';
import type { Ending } from './run.ts';
import type { Health } from './step.ts';

/** An unbroken series of healthy looks. */
export interface Streak {
  since: number;
  mark: string;
}

interface Look {
  /** One for each target. */
  healths: Health[];
  now: number;
  appliedAt: number;
}

/** What one more look means: an ending, or else the streak so far. A streak that began in time may finish late. */
export function judge(
  { timeout, stable_for: stableFor }: Config['verification'],
  before: Streak | undefined,
  { healths, now, appliedAt }: Look,
): { ending?: Ending; streak?: Streak } {
  const inState = (wanted: Health['state']): Health | undefined => healths.find(({ state }) => state === wanted);
  const overtaken = inState('overtaken');
  if (overtaken) return { ending: { status: 'failed', reason: overtaken.reason, withholdsUndo: true } };
  const broken = inState('broken');
  if (broken) return { ending: { status: 'failed', reason: `The change did not help. ${broken.reason}` } };

  const late = now - appliedAt >= timeout;
  const timedOut = (why: string): { ending: Ending } => ({
    ending: { status: 'failed', reason: `The change was not verified within ${formatDuration(timeout)}. ${why}` },
  });
  const unwell = healths.find(({ state }) => state !== 'healthy');
  if (unwell) return late ? timedOut(unwell.reason) : {};

  const mark = healths.map((health) => health.state === 'healthy' && health.mark).join();
  if (late && before && before.mark !== mark) return timedOut('Its pods are ready at times, and do not stay so.');
  const streak = before?.mark === mark ? before : { since: now, mark };
  if (now - streak.since < stableFor) return { streak };
  const found = healths.map(({ reason }) => reason).join(' ');
  return { ending: { status: 'verified', reason: `${found} That held for ${formatDuration(stableFor)}.` } };
}
