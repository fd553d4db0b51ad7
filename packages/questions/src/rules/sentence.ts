// What the rules that choose a query are given, and what they return.
import { isStateToken, type SignedToken } from '../apply-negation.ts';
import type { ListableKind, QuestionMetric, QuestionQuery } from '../subject.ts';

export type TokenType = SignedToken['type'];

export interface QueryContext {
  previous: QuestionQuery | undefined;
  /** The last answer asked back, so a bare name completes `previous`. */
  isReply?: boolean;
  /** The question names a place, or the conversation has one. */
  hasPlace: boolean;
}

const KINDS: Partial<Record<TokenType, ListableKind>> = {
  pod: 'Pod',
  pods: 'Pod',
  node: 'Node',
  nodes: 'Node',
  deployment: 'Deployment',
  deployments: 'Deployment',
  statefulSets: 'StatefulSet',
  daemonSets: 'DaemonSet',
  service: 'Service',
  services: 'Service',
  workload: 'Workload',
  workloads: 'Workload',
  namespace: 'Namespace',
  namespaces: 'Namespace',
};
export const METRICS_BY_TOKEN: Partial<Record<TokenType, QuestionMetric[]>> = {
  cpu: ['cpu'],
  memory: ['memory'],
  disk: ['disk'],
  resources: ['cpu', 'memory'],
  latency: ['latency'],
  slowest: ['latency'],
  errorRate: ['errors'],
  traffic: ['traffic'],
};
export const NAME_TOKENS: TokenType[] = ['name', 'path', 'incidentId'];

/** The tokens of one question, and the tests that the rules make on them. */
export interface Sentence extends QueryContext {
  tokens: SignedToken[];
  pick(this: void, ...types: TokenType[]): SignedToken[];
  has(this: void, ...types: TokenType[]): boolean;
  kindTokens: SignedToken[];
  kinds: ListableKind[];
  states: SignedToken[];
  metricTokens: SignedToken[];
  asksWhy: boolean;
  asksHowToFix: boolean;
  /** It leans on the last question, as "and memory?" does. */
  isElliptical: boolean;
}

export function describeSentence(tokens: SignedToken[], context: QueryContext): Sentence {
  const pick = (...types: TokenType[]): SignedToken[] => tokens.filter(({ type }) => types.includes(type));
  const has = (...types: TokenType[]): boolean => pick(...types).length > 0;
  const kindTokens = tokens.filter(({ type }) => KINDS[type]);
  const states = tokens.filter(isStateToken);
  // In "what is wrong with the pods" the fault is asked for, and in "what failing pods" the pods are.
  const asksWhatIsWrong = tokens.some(
    ({ type }, at) => type === 'what' && tokens[at + 1]?.type === 'bad' && !KINDS[tokens[at + 2]?.type ?? 'pause'],
  );
  // "How do I get it running" names the goal, and "how healthy is it" does not.
  const asksHowToBeWell =
    pick('how').some(({ text }) => text !== 'how') &&
    states.length > 0 &&
    states.every(({ type, isNegated }) => type === 'good' && !isNegated);
  return {
    ...context,
    tokens,
    pick,
    has,
    kindTokens,
    states,
    kinds: [...new Set(kindTokens.flatMap(({ type }) => KINDS[type] ?? []))],
    metricTokens: tokens.filter(({ type }) => METRICS_BY_TOKEN[type]),
    // "怎么挂了" asks why.
    asksWhy: has('why') || asksWhatIsWrong || (has('how') && states.length > 0 && !has('fix', 'resolve', 'count')),
    asksHowToFix: has('fix') || (has('resolve') && has('how')) || asksHowToBeWell,
    isElliptical:
      has('also') ||
      (context.isReply === true && tokens.every(({ type }) => NAME_TOKENS.includes(type))) ||
      tokens[0]?.type === 'and',
  };
}

/** `rejected` are words that the rule knows and cannot apply. `accepts` are the types that it takes besides the usual. */
export type QueryMatch = QuestionQuery & { rejected?: SignedToken[]; accepts?: TokenType[] };
export type QueryRule = (sentence: Sentence) => QueryMatch | undefined | false;
