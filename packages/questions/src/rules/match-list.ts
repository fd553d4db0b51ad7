// Questions that a list of pods or other objects answers.
import type { ListFilter, QuestionQuery } from '../subject.ts';
import type { QueryRule, Sentence, TokenType } from './sentence.ts';

const FILTERS: Partial<Record<TokenType, ListFilter>> = {
  good: 'ready',
  bad: 'unready',
  errors: 'unready',
  pending: 'pending',
  restart: 'restarting',
  restarting: 'restarting',
  crashLoop: 'crash-loop',
  outOfMemory: 'out-of-memory',
  imagePull: 'image-pull',
  evicted: 'evicted',
};

/** After a list of pods, one of these alone asks for those in that state. */
const POD_STATES: TokenType[] = ['pending', 'crashLoop', 'outOfMemory', 'imagePull', 'evicted'];
const THOSE_LISTED = /^(?:they|them|these|those|它们|他们|这些|那些)$/;

/** The one filter that the states amount to. Undefined when they are at odds, as in "running but not ready". */
function chooseFilter({ states, has }: Sentence): Pick<QuestionQuery, 'filter' | 'isInverted'> | undefined {
  const all = states.map(({ type, isNegated }) => {
    const filter = FILTERS[type];
    if (!isNegated) return { filter };
    if (filter === 'ready' || filter === 'unready')
      return { filter: filter === 'ready' ? 'unready' : 'ready' } as const;
    return { filter, isInverted: true };
  });
  const distinct = [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
  if (distinct.some(({ filter }) => !filter)) return undefined;
  if (distinct.length <= 1) return distinct[0] ?? { filter: 'all' };
  if (distinct.some((one) => one.filter === 'ready' || 'isInverted' in one)) return undefined;
  const particular = distinct.filter(({ filter }) => filter !== 'unready');
  return has('or') || particular.length > 1 ? { filter: 'unready' } : particular[0];
}

export const matchList: QueryRule = (sentence) => {
  const { has, pick, tokens, kinds, kindTokens, states, previous, isElliptical } = sentence;
  const last = previous?.intent === 'list' ? previous : undefined;
  const isAsked = has('which', 'count', 'any', 'all', 'selector');
  const isOfPods = has('selector') || (has('restart', 'restarting') && has('count')) || (has('pending') && isAsked);
  const isOfListed =
    isElliptical ||
    (has('any') && !has('bad')) ||
    tokens.some(({ text }) => THOSE_LISTED.test(text)) ||
    (last?.kind === 'Pod' && tokens.every(({ type }) => type === 'pause' || POD_STATES.includes(type)));
  const continues = last && (has('which', 'count') || (states.length > 0 && isOfListed));
  const named = kinds.find((one) => one !== 'Namespace') ?? kinds[0];
  const asked = named ?? (isOfPods ? 'Pod' : continues ? last.kind : undefined);
  // "Is the service ok?" is about the subject.
  const isSingular =
    kindTokens.length > 0 && kindTokens.every(({ type }) => /^(?:service|workload|deployment|namespace)$/.test(type));
  if (!asked || (isSingular && !isAsked && !has('what') && (states.length > 0 || has('status')))) return undefined;
  const isRepeat = last && (named ? isElliptical : true);
  const chosen =
    states.length === 0 && isRepeat ? { filter: last.filter, isInverted: last.isInverted } : chooseFilter(sentence);
  const { filter = 'all', isInverted } = chosen ?? {};
  if (asked === 'Namespace' && filter !== 'all') return { intent: 'diagnosis' };
  const kind = asked === 'Service' && (filter !== 'all' || has('status')) ? 'Workload' : asked;
  const canTell = chosen && (kind === 'Pod' || /^(?:all|ready|unready)$/.test(filter));
  return {
    intent: 'list',
    kind,
    filter: canTell ? filter : 'unready',
    isInverted,
    selector:
      pick('selector')
        .map(({ text }) => text)
        .join(',') || (isRepeat ? last.selector : undefined),
    rejected: [...(canTell ? [] : states), ...(kinds.length > 1 ? kindTokens : []), ...pick('least')],
    accepts: ['selector', 'restart'],
  };
};
