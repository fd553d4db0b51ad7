// Questions about CPU, memory, disk and requests.
import { MAX_RANKED_ROWS } from '../subject.ts';
import { METRICS_BY_TOKEN, NAME_TOKENS, type QueryRule } from './sentence.ts';

export const matchMetric: QueryRule = ({
  has,
  pick,
  tokens,
  metricTokens,
  kinds,
  kindTokens,
  states,
  previous,
  isElliptical,
}) => {
  const last = previous?.intent === 'metric' ? previous : undefined;
  const isRanked = has('most', 'least', 'slowest');
  const isMeasured = metricTokens.length > 0 || has('usage', 'count') || isRanked || last !== undefined;
  const named = [
    ...metricTokens.flatMap(({ type }) => METRICS_BY_TOKEN[type] ?? []),
    ...(has('errors') && isMeasured && !kinds.includes('Pod') ? ['errors' as const] : []),
    ...(has('slow') && (has('which', 'services') || isRanked) ? ['latency' as const] : []),
  ];
  const isSplit = tokens.some(({ text }) => /^(?:per|by|each|按|每个|各个?)$/.test(text));
  const isBare = states.length === 0 && !has('alerts', 'incidents', 'open', 'status');
  const continues = isBare && last && (isRanked || has('usage') || (kinds.length > 0 && (isElliptical || isSplit)));
  const isUsage = isBare && (has('usage') || (isRanked && kinds.length > 0));
  const metrics =
    named.length > 0 ? [...new Set(named)] : continues ? last.metrics : isUsage && METRICS_BY_TOKEN.resources;
  if (!metrics || has('alerts', 'incidents')) return undefined;
  const isRequests = metrics.every((one) => /latency|errors|traffic/.test(one));
  const isRepeat =
    last && !has(...NAME_TOKENS) && (isElliptical || !has('what', 'count', 'usage')) && !has('cluster', 'it');
  const isBrokenDown =
    isRanked ||
    has('which', 'who') ||
    (has('what') && tokens.some(({ text }) => text.endsWith('ing') && text !== 'using'));
  const kind =
    kinds[0] ?? (isRepeat ? last.kind : undefined) ?? (isBrokenDown ? (isRequests ? 'Service' : 'Pod') : undefined);
  const limit = isRanked ? Number(pick('number')[0]?.text) : Number.NaN;
  const hasLimit = limit >= 1 && limit <= MAX_RANKED_ROWS;
  return {
    intent: 'metric',
    metrics,
    kind,
    limit: hasLimit ? limit : isRepeat ? last.limit : undefined,
    isInverted: has('least') || undefined,
    rejected: [
      ...(kinds.length > 1 ? kindTokens : []),
      ...states.filter(({ type }) => !/^(?:good|slow|errors)$/.test(type)),
      ...pick('number').slice(hasLimit ? 1 : 0),
      ...(has('most') ? tokens.filter(({ text }) => /^(?:free|left|remaining|剩余?)$/.test(text)) : []),
    ],
    accepts: ['who', 'number'],
  };
};
