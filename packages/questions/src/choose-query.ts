// Decides what a question asks, from its concepts and the question before it.
import type { SignedToken } from './apply-negation.ts';
import { matchList } from './rules/match-list.ts';
import { matchMetric } from './rules/match-metric.ts';
import {
  describeSentence,
  NAME_TOKENS,
  type QueryContext,
  type QueryMatch,
  type QueryRule,
  type TokenType,
} from './rules/sentence.ts';
import { QUESTION_SEVERITIES, type QuestionQuery } from './subject.ts';

export interface QueryChoice {
  query: QuestionQuery | undefined;
  /** The words that the query does not account for. With any, the query is only a guess. */
  unexplained: SignedToken[];
}

const ERROR_NAMES: TokenType[] = ['crashLoop', 'outOfMemory', 'imagePull', 'evicted'];
const FREE_TEXT: TokenType[] = ['unknown', 'number', 'beyond', 'command', 'resolve', 'restart', 'selector', 'define'];

const matchHelp: QueryRule = ({ has, tokens }) => {
  const isAboutCommand = has('how') && has('command') && !has('unknown');
  const isAlone = tokens.every(({ type }) => /^(?:help|greeting|pause|usage)$/.test(type));
  const isCall = has('help', 'greeting') || tokens.some(({ text }) => text === '?' || text === 'usage');
  return (isAboutCommand || (isAlone && isCall)) && { intent: 'help', accepts: ['command'] };
};

const matchThanks: QueryRule = ({ has, tokens }) =>
  (has('thanks') || (!has('it', 'all') && tokens.some(({ text }) => /^(?:ok|okay|好)$/.test(text)))) &&
  tokens.every(({ type, text }) => /^(?:thanks|yes|all|it)$/.test(type) || /^(?:ok|okay|好|[,.!。])$/.test(text)) && {
    intent: 'thanks',
  };

const matchKnowledge: QueryRule = ({
  has,
  hasPlace,
  asksHowToFix,
  asksWhy,
  tokens,
  states,
  metricTokens,
  kindTokens,
}) => {
  const match: QueryMatch = { intent: 'knowledge', accepts: FREE_TEXT };
  if (has('runbook')) return match;
  const isAboutSubject = has('it', 'here', 'incidentId') || (has('name', 'path') && !has('define'));
  if (isAboutSubject || has('history', 'duty')) return undefined;
  const hasTopic = has('unknown', 'beyond', 'restart', ...ERROR_NAMES);
  if (has('define')) return (hasTopic || !has('why', 'fix', 'status')) && match;
  if (asksHowToFix) return has('how', 'what') && (hasPlace ? has(...ERROR_NAMES) : hasTopic) && match;
  // Beside a subject, one strange word is likelier a way to say "fix" than a new topic.
  const unknown = tokens.filter(({ type }) => type === 'unknown' || type === 'beyond' || type === 'restart');
  const isNewTopic =
    !hasPlace || has(...ERROR_NAMES) || unknown.length > 1 || /^\p{Script=Han}{3}/u.test(unknown[0]?.text ?? '');
  if (has('how')) return hasTopic && isNewTopic && !asksWhy && metricTokens.length === 0 && !has('status') && match;
  // "What is OOMKilled" and "OOMKilled 是什么" hold nothing but the term.
  const others = tokens.filter(({ type }) => !['what', 'unknown', 'pause', ...ERROR_NAMES].includes(type));
  return has('what') && hasTopic && others.length === 0 && states.length + kindTokens.length <= 1 && match;
};

const matchDuty: QueryRule = ({ has, pick, previous, tokens, kindTokens, metricTokens }) => {
  const isAsked = has('duty') || (has('who') && tokens.some(({ text }) => text === 'on') && !has('it', 'progress'));
  const rejected = [
    ...pick('why', 'fix', 'history', 'changes'),
    ...metricTokens,
    ...(has('which', 'count') ? kindTokens : []),
  ];
  return (isAsked || (previous?.intent === 'duty' && has('team'))) && { intent: 'duty', rejected, accepts: ['who'] };
};

const matchHistory: QueryRule = ({ has, pick, metricTokens }) =>
  has('history') && {
    intent: 'history',
    rejected: has('usage', 'count') ? metricTokens : pick('changes'),
    accepts: ['unknown', 'resolve', 'restart'],
  };

const matchFix: QueryRule = ({ asksHowToFix, has }) =>
  asksHowToFix && !has('who', 'progress') && { intent: 'fix', accepts: ['resolve'] };

const matchDiagnosis: QueryRule = ({ has, asksWhy }) => {
  if (has('diagnose')) return { intent: 'diagnosis', source: 'cluster', accepts: ['restart'] };
  const asksForMeaning = has('define') && has('it', 'incidentId', 'alerts');
  const isAsked = asksWhy || asksForMeaning || (has('happened') && !has('changes', 'incidents', 'alerts'));
  return isAsked && { intent: 'diagnosis', accepts: ['restart', 'define'] };
};

const matchImpact: QueryRule = ({ has }) => has('impact') && { intent: 'impact', accepts: ['who'] };
const matchChanges: QueryRule = ({ has, pick }) => has('changes') && { intent: 'changes', rejected: pick('count') };

const matchProgress: QueryRule = ({ has, tokens }) =>
  (has('progress') || (has('who') && (has('fix') || tokens.some(({ text }) => text === 'on')))) &&
  !(has('incidents', 'alerts') && !has('it', ...NAME_TOKENS)) && {
    intent: 'status',
    source: 'record',
    accepts: ['who'],
  };

const matchIncidents: QueryRule = ({ has, pick, previous, kindTokens, metricTokens, states }) => {
  const levels = pick(...QUESTION_SEVERITIES);
  const isAsked =
    has('incidents', 'alerts', 'open') || (levels.length > 0 && (previous?.intent === 'incidents' || has('any')));
  if (!isAsked || has('incidentId') || (has('it') && has('status', 'good', 'open'))) return undefined;
  const wanted = levels.filter(({ isNegated }) => !isNegated);
  const severities = QUESTION_SEVERITIES.filter((one) =>
    wanted.length > 0 ? wanted.some(({ type }) => type === one) : !levels.some(({ type }) => type === one),
  );
  // "Resolved incidents" and "memory alerts" are narrower than what is open.
  const narrowing = states.filter(({ type, isNegated }) => type !== 'bad' && !(type === 'good' && isNegated));
  return {
    intent: 'incidents',
    severities: levels.length > 0 ? severities : undefined,
    rejected: [
      ...kindTokens.filter(({ type }) => /^(?:pod|node)/.test(type)),
      ...metricTokens,
      ...narrowing,
      ...pick('progress'),
    ],
  };
};

const matchStatus: QueryRule = ({ has, states, hasPlace, previous, isElliptical }) => {
  const hasFault = states.some(({ type, isNegated }) =>
    type === 'good' ? isNegated : type !== 'restart' && !isNegated,
  );
  if (hasFault || (has('restart') && has('keeps')))
    return { intent: 'diagnosis', accepts: has('keeps') ? ['restart'] : [] };
  if (has('restart') || !(has('status', 'how', 'open', 'incidents', 'alerts') || states.length > 0)) return undefined;
  if (has('how') && isElliptical && previous) return undefined;
  const isOfRecord = !hasPlace && states.length === 0 && !has('cluster', 'everywhere', 'it');
  return { intent: isOfRecord ? 'incidents' : 'status' };
};

/** A question that only names a place asks the last question about that place. */
const matchPlaceAlone: QueryRule = ({ has, previous, isElliptical }) => {
  if (!has(...NAME_TOKENS, 'everywhere', 'cluster', 'else') && !(has('look') && has('it'))) return undefined;
  if (has('what') && has(...NAME_TOKENS) && !isElliptical) return undefined;
  const isRepeatable = previous && !/^(?:help|thanks|knowledge)$/.test(previous.intent);
  const suitsIncident = isElliptical && !/^(?:incidents|list|metric)$/.test(previous?.intent ?? '');
  if (isRepeatable && (has('incidentId') ? suitsIncident : isElliptical || !has('look'))) return previous;
  if (has('incidentId')) return { intent: 'status' };
  return { intent: 'diagnosis', source: has('look') && has('path') ? 'cluster' : undefined };
};

/** The first rule that matches decides, so the more particular come first. */
const RULES = [
  matchHelp,
  matchThanks,
  matchKnowledge,
  matchDuty,
  matchHistory,
  matchFix,
  matchDiagnosis,
  matchImpact,
  matchChanges,
  matchMetric,
  matchProgress,
  matchIncidents,
  matchList,
  matchStatus,
  matchPlaceAlone,
];

/** `tokens` hold no fillers, and no word that only says what kind of thing a name is. */
export function chooseQuery(tokens: SignedToken[], context: QueryContext): QueryChoice {
  const sentence = describeSentence(tokens, context);
  const doubtful = sentence.pick(...FREE_TEXT, 'who');
  for (const rule of RULES) {
    const match = rule(sentence);
    if (!match) continue;
    const { rejected = [], accepts = [], ...query } = match;
    const isFreeText = query.intent === 'knowledge';
    const unexplained = tokens.filter(
      (token) =>
        !isFreeText && (rejected.includes(token) || (doubtful.includes(token) && !accepts.includes(token.type))),
    );
    return { query, unexplained };
  }
  return { query: undefined, unexplained: doubtful };
}
