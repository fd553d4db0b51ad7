import { buildSimilarityProfile, SIMILARITY_THRESHOLD, scoreSimilarity } from '@dod/policy';
import { LABELLED_INCIDENTS } from './labelled-incidents.ts';

/** An incident is right if the incidents found like it are exactly those with its label. */
export function measureSimilarity(): { total: number; right: number; misses: string[] } {
  const all = LABELLED_INCIDENTS.map(([label, place, alertName, cause = null, rootCause = null]) => {
    const [cluster = '', namespace, name = ''] = place.split('/');
    const profile = buildSimilarityProfile({
      cluster,
      namespace: namespace || null,
      name,
      alertName,
      cause,
      rootCause,
    });
    return { label, profile, name: `${alertName} on ${place} (${cause})` };
  });
  const errors = all.map((one) =>
    all.flatMap((other) => {
      const score = scoreSimilarity(one.profile, other.profile);
      const isAlike = one.label !== '' && one.label === other.label;
      return one === other || isAlike === score >= SIMILARITY_THRESHOLD
        ? []
        : `${one.name} against ${other.name}: ${score}`;
    }),
  );
  return { total: all.length, right: errors.filter((some) => some.length === 0).length, misses: errors.flat() };
}
