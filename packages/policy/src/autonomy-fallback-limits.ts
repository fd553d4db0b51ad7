import type { Config } from '@dod/config';

/** Counts of how a team's recent incidents and unattended changes turned out. */
export interface TeamOutcomeCounts {
  unattended: number;
  failed: number;
  escalated: number;
  judged: number;
  misjudged: number;
  incidents: number;
  errors: number;
}

const percent = (share: number): string => `${Math.round(share * 1000) / 10}%`;

/** Describes each exceeded limit. A rate is taken over a minimum number of cases, so that one failure cannot exceed it. */
export function listExceededFallbackLimits(limits: Config['fall_back'], counts: TeamOutcomeCounts): string[] {
  const rates: [bad: number, of: number, atLeast: number, most: number, what: string][] = [
    [counts.failed, counts.unattended, 10, 1 - limits.min_success_rate, 'unattended changes did not work'],
    [counts.escalated, counts.unattended, 10, limits.max_escalation_rate, 'unattended changes then needed a person'],
    [counts.misjudged, counts.judged, 10, limits.max_misjudgement_rate, 'incidents with feedback were misjudged'],
    [counts.errors, counts.incidents, 50, limits.max_error_rate, 'analyses gave no answer in time'],
  ];
  return rates
    .filter(([bad, of, atLeast, most]) => bad / Math.max(of, atLeast) > most + 1e-9)
    .map(([bad, of, , most, what]) => `${bad} of ${of} ${what}, and the limit is ${percent(most)}.`);
}
