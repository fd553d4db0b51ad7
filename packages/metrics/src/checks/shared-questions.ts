// Questions that suit many programs.
import type { MetricCheck } from '@dod/config';
import { composeText, type Text, text } from '@dod/runtime';

type Question = MetricCheck['questions'][number];

/** Asks whether a counter grows twice as fast as it did half an hour ago, and faster than `least` a second. */
export function buildCounterSurgeQuestion(counter: string, least: number, what: Text): Question {
  const [current, usual] = [`sum(rate(${counter}[5m]))`, `sum(rate(${counter}[1h] offset 30m))`];
  return {
    query: `${current} > 2 * ${usual} > ${least}`,
    values: { usual },
    says: composeText(
      (t) => `${t(what)} rose from {usual} to {value}.`,
      (t) => `${t(what)}从 {usual} 升至 {value}。`,
    ),
  };
}

export const buildRestartQuestion = (uptime: string): Question => ({
  query: `${uptime} < 900`,
  unit: 'seconds',
  says: text('It restarted {value} ago.', '它在 {value}前重启过。'),
});
