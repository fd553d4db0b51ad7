// Decides which values of a label account for a change. A value must have moved out of proportion to its size, so that
// a merely large one is never blamed.
import type { Labels } from '@dod/cluster';
import { groupBy, sum } from '@dod/runtime';

export interface BeforeAndAfterValues {
  before: number;
  after: number;
}

/** One series. For a ratio, `amount` is its numerator and `base` its denominator. */
export interface BreakdownRow {
  labels: Labels;
  amount: BeforeAndAfterValues;
  base?: BeforeAndAfterValues;
}

export interface LabelValueShare extends Omit<BreakdownRow, 'labels'> {
  value: string;
  /** Its share of the change, and the share that its size would lead one to expect. */
  share: number;
  weight: number;
}

export interface LabelAttribution {
  label: string;
  /** The largest share first. */
  values: LabelValueShare[];
  /** Empty when no few values account for the change. */
  culprits: LabelValueShare[];
  isEven: boolean;
  score: number;
}

const MAX_CULPRITS = 3;
const MIN_EXPLAINED = 0.75;
const MIN_SHARE = 0.1;
/** For their size, the other values may have moved this much of what the culprits did. */
const MAX_OTHERS_MOVEMENT = 0.3;
/** Changes that cancel out, as when pods are replaced, explain nothing. */
const MAX_GROSS_CHANGE = 1.8;

export const sumBeforeAndAfter = (all: BeforeAndAfterValues[]): BeforeAndAfterValues => ({
  before: sum(all.map(({ before }) => before)),
  after: sum(all.map(({ after }) => after)),
});

function computeShares(rows: BreakdownRow[], label: string): LabelValueShare[] {
  const groups = [...groupBy(rows, ({ labels }) => labels[label] ?? '')].map(([value, members]) => ({
    value,
    amount: sumBeforeAndAfter(members.map(({ amount }) => amount)),
    base: sumBeforeAndAfter(members.flatMap(({ base }) => base ?? [])),
  }));
  const amount = sumBeforeAndAfter(groups.map((one) => one.amount));
  const base = sumBeforeAndAfter(groups.map((one) => one.base));
  const isRatio = base.after !== 0;
  const usual = base.before === 0 ? 0 : amount.before / base.before;
  const excess = (one: (typeof groups)[number], when: keyof BeforeAndAfterValues): number =>
    base[when] === 0 ? 0 : (one.amount[when] - usual * one.base[when]) / base[when];
  const changes = groups.map((one) =>
    isRatio ? excess(one, 'after') - excess(one, 'before') : one.amount.after - one.amount.before,
  );
  const change = sum(changes);
  // What was next to nothing before says little about the sizes of its parts.
  const hasSizes = Math.abs(amount.before) > 0.02 * Math.abs(amount.after);
  return groups
    .map((one, index) => ({
      value: one.value,
      amount: one.amount,
      ...(isRatio && { base: one.base }),
      share: change === 0 ? 0 : (changes[index] ?? 0) / change,
      weight: isRatio ? one.base.after / base.after : hasSizes ? one.amount.before / amount.before : 1 / groups.length,
    }))
    .sort((one, other) => other.share - one.share);
}

export function attributeChangeToLabel(rows: BreakdownRow[], label: string): LabelAttribution {
  const values = computeShares(rows, label);
  const culprits = values
    .filter(({ value, share, weight }) => value !== '' && share >= MIN_SHARE && share > weight)
    .slice(0, MAX_CULPRITS);
  const [share, weight] = [sum(culprits.map((one) => one.share)), sum(culprits.map((one) => one.weight))];
  const isLocalized =
    share >= MIN_EXPLAINED &&
    weight < 0.99 &&
    (1 - share) * weight < MAX_OTHERS_MOVEMENT * share * (1 - weight) + 1e-9 &&
    sum(values.map((one) => Math.abs(one.share))) < MAX_GROSS_CHANGE;
  return {
    label,
    values,
    culprits: isLocalized ? culprits : [],
    isEven: !isLocalized && sum(values.map((one) => Math.abs(one.share - one.weight))) < 0.4,
    score: Math.min(share, 1) - weight - 0.15 * (culprits.length - 1),
  };
}

const REPLICA = /^(pod|pod_name|kubernetes_pod_name|instance|id|name|uid|container_id|pod_template_hash)$/;
export const RELEASE_LABEL_PATTERN = /version|revision|release|image|build|canary/;

/** Labels with culprits come first, the most telling first. A release says more than the pods that run it. */
export function rankAttributions(all: LabelAttribution[]): LabelAttribution[] {
  const rate = ({ label, culprits, score }: LabelAttribution): number =>
    culprits.length === 0
      ? -1 - Number(REPLICA.test(label))
      : score + (RELEASE_LABEL_PATTERN.test(label) ? 0.1 : 0) - (REPLICA.test(label) && label !== 'pod' ? 0.01 : 0);
  const ranked = all.toSorted((one, other) => rate(other) - rate(one));
  // Several labels name the same replica.
  const replica = ranked.find(({ label }) => REPLICA.test(label));
  return ranked.filter((one) => one === replica || !REPLICA.test(one.label));
}
