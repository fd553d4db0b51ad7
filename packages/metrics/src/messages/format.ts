import type { Labels } from '@dod/cluster';
import { truncateText } from '@dod/observations';
import { joinSentences, SECOND_MS, type Text } from '@dod/runtime';

const MAX_ROOT_CAUSE_LENGTH = 400;
const MAX_LABEL_VALUE_LENGTH = 60;

/** The date is left out for a time within half a day of `now`. Both are Unix seconds. */
export function formatUnixTime(at: number, now: number): string {
  const written = new Date(at * SECOND_MS).toISOString().slice(0, 16).replace('T', ' ');
  return `${Math.abs(now - at) < 43_200 ? written.slice(11) : written} UTC`;
}

export const formatLabel = (label: string, value: string): string =>
  `${label}=${value.length > MAX_LABEL_VALUE_LENGTH ? `${truncateText(value, MAX_LABEL_VALUE_LENGTH)}…` : value}`;

export const formatLabels = (labels: Labels): string =>
  Object.entries(labels)
    .map(([label, value]) => formatLabel(label, value))
    .join(', ');

/** Joins as many of the sentences as fit in a root cause, in their order. The first always stays. */
export function joinSentencesWithinLimit(sentences: (Text | false | undefined)[]): Text {
  return sentences
    .filter((one) => typeof one === 'object')
    .reduce((fitted, next) => {
      const longer = joinSentences(fitted, next);
      return longer.en.length <= MAX_ROOT_CAUSE_LENGTH ? longer : fitted;
    });
}
