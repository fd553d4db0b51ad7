// Whether the symptom of a service that is called can account for that of its caller, in kind and in size.
import type { CallGraph } from './call-graph.ts';
import { getLevelShiftIncrease, MIN_CLEAR_SYMPTOM_STRENGTH, type Symptom } from './symptoms.ts';

/** A callee accounts for a caller's symptom if it covers this part of the rise. */
export const MIN_RISE_COVERAGE = 0.3;
/** About this part of a rise in a high percentile shows in the mean. */
const TAIL_IN_MEAN = 0.3;
/** Without traffic figures, a request is taken to make up to this many calls to one service. */
const ASSUMED_FAN_OUT = 3;
const MAX_FAN_OUT = 10;

export const isSlownessSymptom = ({ kind }: Symptom): boolean =>
  kind === 'latency' || kind === 'network' || kind === 'own-time';
export const isMeanSymptom = ({ shift, strength }: Symptom): boolean =>
  shift?.series.statistic === 'mean' && strength >= MIN_CLEAR_SYMPTOM_STRENGTH;
export const isResourceSymptom = ({ kind }: Symptom): boolean => kind === 'cpu' || kind === 'memory';

export interface SymptomContext {
  graph: CallGraph;
  symptomsOf(this: void, service: string): Symptom[];
  traffic: Map<string, number>;
}

/** The callee's rise, times the calls to it for each of the caller's requests, as a part of the caller's rise. */
export function measureRiseCoverage(
  cause: Symptom,
  effect: Symptom,
  { traffic, graph }: SymptomContext,
  getIncrease = getLevelShiftIncrease,
): number {
  if (!cause.shift || !effect.shift || effect.kind === 'code' || isSlownessSymptom(cause) !== isSlownessSymptom(effect))
    return 1;
  const callers = graph.callersOf(cause.service);
  const sources = callers.includes(effect.service) ? callers : [effect.service];
  const share =
    (traffic.get(cause.service) ?? Number.NaN) / sources.reduce((sum, one) => sum + (traffic.get(one) ?? 0), 0);
  // A percentile does not add up as a mean does: slow calls in a tenth of the requests move a p90 by their whole delay.
  const isAdditive = effect.kind === 'errors' || isMeanSymptom(effect);
  const calls = !Number.isFinite(share) ? ASSUMED_FAN_OUT : isAdditive ? share : share * MAX_FAN_OUT;
  const isTail = isMeanSymptom(effect) && cause.shift.series.statistic?.startsWith('p9');
  const rise = getIncrease(cause.shift) * (isTail ? TAIL_IN_MEAN : 1);
  return (rise * Math.min(calls, MAX_FAN_OUT)) / getIncrease(effect.shift);
}

const coversRise = (cause: Symptom, effect: Symptom, context: SymptomContext): boolean =>
  measureRiseCoverage(cause, effect, context) >= MIN_RISE_COVERAGE;

/** A callee's changed operation cannot have misled a caller that does not get as far as calling it. */
function isStillCalled({ service, change }: Symptom, effect: Symptom, { graph }: SymptomContext): boolean {
  const called = effect.change?.stillCalls;
  if (!called || !graph.calleesOf(effect.service).includes(service)) return true;
  const wanted = `${service}\n${change?.operation ?? ''}`;
  return [...called].some((one) => one.startsWith(wanted));
}

/** Whether a symptom of a service that is called, directly or not, can account for a symptom of the caller. */
export function accountsForSymptom(cause: Symptom, effect: Symptom, context: SymptomContext): boolean {
  if (cause.strength < Math.min(MIN_CLEAR_SYMPTOM_STRENGTH, effect.strength / 2) || cause.kind === 'traffic')
    return false;
  if (effect.kind === 'latency') return isSlownessSymptom(cause) && coversRise(cause, effect, context);
  if (effect.kind !== 'errors' && effect.kind !== 'code') return false;
  if (cause.kind === 'errors') return coversRise(cause, effect, context);
  if (cause.kind === 'code') return cause.strength >= effect.strength / 2 && isStillCalled(cause, effect, context);
  // Slowness fails requests by timeouts, but only when it is severe.
  return cause.strength >= Math.max(effect.strength, 2) && !isResourceSymptom(cause);
}
