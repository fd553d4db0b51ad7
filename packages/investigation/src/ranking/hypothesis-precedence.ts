// Which of the hypotheses about one resource give way to others, as the catalog of causes has it.

import { toObjectKey } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { getCauseTraits } from '../causes/catalog.ts';
import { compareByCertainty, isCertaintyAtLeast } from '../causes/certainty.ts';
import type { Hypothesis } from '../types/index.ts';

/** It says only where to look. */
export const explainsNothing = ({ cause, certainty }: Hypothesis): boolean =>
  certainty === 'none' || getCauseTraits(cause).explains === 'nothing';

/** It leaves open why the resource fails. */
export const isGenericCause = (one: Hypothesis): boolean =>
  explainsNothing(one) || getCauseTraits(one.cause).explains === 'how';

export const isLikelyRootCause = (one: Hypothesis): boolean =>
  !isGenericCause(one) && isCertaintyAtLeast(one.certainty, 'likely');

/** An error that may have been logged for months, and that names nothing to change. */
export const isStandingError = (one: Hypothesis): boolean => one.readyPodError === 'standing' && isGenericCause(one);

/** The hypotheses about one resource that yield to no other, the best evidence first. */
function dropYielding(rivals: Hypothesis[]): Hypothesis[] {
  const explaining = rivals.filter((one) => !explainsNothing(one));
  const deepest =
    [rivals.filter(isLikelyRootCause), explaining.filter((one) => !isStandingError(one)), explaining].find(
      ({ length }) => length > 0,
    ) ?? rivals;
  const bestOfCause = new Map(deepest.toReversed().map(({ cause, certainty }) => [cause, certainty]));
  const yields = ({ cause, certainty }: Hypothesis): boolean =>
    (getCauseTraits(cause).yieldsTo ?? []).some((deeper) => {
      const theirs = bestOfCause.get(deeper);
      return theirs !== undefined && isCertaintyAtLeast(theirs, certainty);
    });
  return deepest.filter((one) => !yields(one));
}

/** Groups hypotheses by the key of their resource, the best first. Of equals, the earlier stays ahead. */
export function selectHypothesesByResource(hypotheses: Hypothesis[]): Map<string, Hypothesis[]> {
  const groups = groupBy(hypotheses.toSorted(compareByCertainty), ({ resource }) => toObjectKey(resource));
  return new Map([...groups].map(([key, rivals]) => [key, dropYielding(rivals)]));
}
