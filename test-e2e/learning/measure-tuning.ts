import { countMisclassified, proposeRiskThreshold, type TuningSample } from '@dod/policy';
import { SIMULATED_DAYS, type SimulatedTeam, simulatePlans } from './simulated-feedback.ts';

const DEFAULTS = { low_to_medium: 30, medium_to_high: 60, high_to_critical: 85 };
const MOST_SAMPLES = 500;
const LAST_DAYS = 30;

/** One step a day at most, with an admin who approves each freer one. Only the last month is scored. */
export function measureTuning(team: SimulatedTeam, seed: number) {
  const heard: TuningSample[] = [];
  const result = { untuned: 0, tuned: 0, steps: 0, lateSteps: 0, largestStep: 0, threshold: DEFAULTS.medium_to_high };
  for (const [day, plans] of simulatePlans(team, seed).entries()) {
    const isLate = day >= SIMULATED_DAYS - LAST_DAYS;
    if (isLate) {
      result.untuned += countMisclassified(plans, DEFAULTS.medium_to_high);
      result.tuned += countMisclassified(plans, result.threshold);
    }
    heard.push(...plans.flatMap(({ score, said }) => (said === undefined ? [] : { score, needsPerson: said })));
    const to = proposeRiskThreshold(
      heard.slice(-MOST_SAMPLES),
      { ...DEFAULTS, medium_to_high: result.threshold },
      'medium_to_high',
    );
    if (to === undefined) continue;
    result.largestStep = Math.max(result.largestStep, Math.abs(to / result.threshold - 1));
    result.threshold = to;
    result.steps += 1;
    result.lateSteps += Number(isLate);
  }
  return result;
}
