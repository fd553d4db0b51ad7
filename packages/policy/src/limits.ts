import type { Config } from '@dod/config';

/** What a team's recent incidents came to. */
export interface Conduct {
  unattended: number;
  failed: number;
  escalated: number;
  judged: number;
  misjudged: number;
  incidents: number;
  errors: number;
}

const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;

/** Each limit that is crossed, in words. A rate counts over at least so many cases, or one mishap would cross it. */
export function crossedLimits(limits: Config['fall_back'], conduct: Conduct): string[] {
  const rates: [bad: number, of: number, atLeast: number, most: number, what: string][] = [
    [conduct.failed, conduct.unattended, 10, 1 - limits.min_success_rate, 'unattended changes did not work'],
    [conduct.escalated, conduct.unattended, 10, limits.max_escalation_rate, 'unattended changes then needed a person'],
    [conduct.misjudged, conduct.judged, 10, limits.max_misjudgement_rate, 'incidents with feedback were misjudged'],
    [conduct.errors, conduct.incidents, 50, limits.max_error_rate, 'analyses gave no answer in time'],
  ];
  return rates
    .filter(([bad, of, atLeast, most]) => bad / Math.max(of, atLeast) > most + 1e-9)
    .map(([bad, of, , most, what]) => `${bad} of ${of} ${what}, and the limit is ${percent(most)}.`);
}
