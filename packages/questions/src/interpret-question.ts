// Reads one question of a conversation: what it asks, about what, and whether code can be sure of that.
import { hasChinese } from '@dod/runtime';
import type { SignedToken } from './apply-negation.ts';
import { chooseQuery } from './choose-query.ts';
import { readSentence, type SentenceReading } from './read-sentence.ts';
import {
  describeMissingName,
  indexNames,
  type NameDirectory,
  type NameIndex,
  type PlaceDoubt,
  resolvePlace,
} from './resolve-place.ts';
import { type ConversationSubject, formatPlace, type QuestionPlace, type QuestionQuery } from './subject.ts';
import { isLatinWord } from './tokenize.ts';

export type QuestionDoubt = PlaceDoubt | { reason: 'unclear'; words: string[] } | { reason: 'no-subject' };

export interface Interpretation {
  /** With a doubt, this is only a guess, and must not be answered. */
  query: QuestionQuery | undefined;
  place: QuestionPlace;
  doubt?: QuestionDoubt | undefined;
  /** The place comes from the conversation, and not from this question. */
  isInherited: boolean;
  /** A name was taken as typed, because there was no list to check it against. */
  isUnverified?: boolean | undefined;
  /** The question's own words for its topic, to search by. */
  terms: string[];
  /** What the conversation is about after this question. */
  subject: ConversationSubject;
}

export interface InterpretationContext {
  subject?: ConversationSubject | undefined;
  directory: NameDirectory;
  /** The namespace that the request is limited to. */
  namespace?: string | undefined;
  /** The kind that a word in a path stands for, such as Deployment for `deploy`. */
  parseKind(this: void, word: string): string | undefined;
}

const TOPIC = /^(?:unknown|crashLoop|outOfMemory|imagePull|evicted|cpu|memory|disk|latency)$/;
const MOST_TERMS = 12;

type Located = { place?: QuestionPlace | undefined; doubt?: PlaceDoubt; isUnverified?: boolean };

const isEmptyPlace = (place: QuestionPlace | undefined): boolean => !place || formatPlace(place) === '';

/** `NAMESPACE/NAME`, `KIND/NAME` or `NAMESPACE/KIND/NAME`, as the words that it names. */
function splitPath(path: string, { parseKind }: InterpretationContext): { text: string; kind: string }[] | undefined {
  const [first = '', second = '', third, ...rest] = path.split('/');
  const kind = parseKind(third === undefined ? first : second);
  if (third === undefined && kind) return [{ text: second, kind }];
  if (rest.length > 0 || (third !== undefined && !kind)) return undefined;
  return [
    { text: first, kind: 'Namespace' },
    { text: third ?? second, kind: kind ?? 'Workload' },
  ];
}

/** The place that the question itself names. `missing` is a word that looks like a name, and is not a known one. */
function locateNamedPlace(
  { tokens, names }: SentenceReading,
  missing: SignedToken | undefined,
  query: QuestionQuery | undefined,
  index: NameIndex,
  context: InterpretationContext,
): Located {
  const { subject, directory, namespace: given } = context;
  const ids = [...new Set(tokens.filter(({ type }) => type === 'incidentId').map(({ text }) => text))];
  if (ids.length > 1) return { doubt: { reason: 'several', names: ids } };
  if (ids[0]) return { place: { incidentId: ids[0] } };

  const inPaths = tokens.flatMap(({ type, text }) => (type === 'path' && splitPath(text, context)) || []);
  const words = [
    ...new Map([...names, ...inPaths].map((word) => [`${word.text} ${word.kind === 'Namespace'}`, word])).values(),
  ];
  const known = words.filter(({ text }) => index.has(text));
  // The answer to "in which namespace?" completes the name that was asked about.
  const awaited = subject?.unconfirmed?.name;
  const isAwaitedHere = ({ text }: { text: string }): boolean =>
    index.get(awaited ?? '')?.some(({ namespace }) => namespace === index.get(text)?.[0]?.name) ?? false;
  if (awaited && known.length === 1 && known.every(isAwaitedHere)) known.push({ text: awaited });
  const hints = { given, current: subject?.place?.namespace, prefersTeam: query?.intent === 'duty' };
  const found = known.length > 0 ? resolvePlace(known, index, hints) : undefined;
  if (found && 'reason' in found) return { doubt: found };

  const absent = [
    ...words.filter(({ text }) => !index.has(text)),
    ...(missing ? [{ text: missing.text, kind: undefined }] : []),
  ];
  const [first] = absent;
  if (!first) return { place: found };
  const namespace = found?.target ? undefined : (found?.namespace ?? given);
  const last = inPaths.at(-1);
  // Names are listed for only a few kinds, so an object of another kind is left for the diagnosis to find.
  const isUnlisted =
    last &&
    absent.length === 1 &&
    first.text === last.text &&
    namespace &&
    !/^(?:Workload|Deployment|StatefulSet|DaemonSet|Service|Pod|Node)$/.test(last.kind);
  if (directory.isComplete && !isUnlisted) return { doubt: describeMissingName(first.text, namespace, index) };
  const name = absent.at(-1) ?? first;
  const space = namespace ?? (first.kind === 'Namespace' || !first.kind ? first.text : undefined);
  const isObject = name.text !== space || absent.length > 1;
  const target = isObject ? { kind: name.kind ?? 'Workload', name: name.text } : found?.target;
  return { place: { namespace: space, target }, isUnverified: !isUnlisted };
}

/** The part of the conversation's place that this query is about. */
function inheritPlace(place: QuestionPlace, query: QuestionQuery | undefined, reading: SentenceReading): QuestionPlace {
  const { cluster, namespace, target } = place;
  const { widensTo, refersBack, tokens } = reading;
  if (widensTo) return widensTo === 'namespace' ? { cluster, namespace } : { cluster };
  const { intent, kind } = query ?? {};
  if ((kind === 'Node' && (target?.kind !== 'Node' || !refersBack)) || kind === 'Namespace') return { cluster };
  // A label selector names its pods by itself.
  if (!refersBack && tokens.some(({ type }) => type === 'selector')) return { cluster };
  if (intent === 'duty') return refersBack || place.incidentId || place.team ? place : { cluster };
  if (intent === 'incidents') {
    const isOfSubject = refersBack || !tokens.some(({ type }) => /^(?:open|incidents|which|what|count)$/.test(type));
    return isOfSubject ? { ...place, incidentId: undefined } : {};
  }
  const isAmongOthers =
    intent === 'metric' ? kind !== undefined : intent === 'list' && (kind !== 'Pod' || query?.selector);
  if (isAmongOthers && !refersBack && target?.kind !== 'Node') return { cluster, namespace };
  return intent === 'list' || intent === 'metric' ? { cluster, namespace, target } : place;
}

/** The one word that is probably a name: near a known one, shaped like one, or standing where one does. */
function findMissingName(
  question: string,
  unknown: SignedToken[],
  index: NameIndex,
  hasQuery: boolean,
): SignedToken | undefined {
  const [word, another] = unknown;
  if (!word || another || word.type !== 'unknown' || !isLatinWord(word.text)) return undefined;
  const doubt = describeMissingName(word.text, undefined, index);
  const isNear = 'nearest' in doubt && doubt.nearest !== undefined;
  const isPlaced = word.isInNameSlot || hasChinese(question);
  return /[a-z]-[a-z\d]/.test(word.text) || (isPlaced && hasQuery) || isNear ? word : undefined;
}

/** Whether the question makes no sense without a subject, as "why?" and "how do I fix it?" do. */
function needsSubject({ intent }: QuestionQuery, { tokens, refersBack }: SentenceReading): boolean {
  if (intent === 'fix' || intent === 'impact') return true;
  const isWhyAlone = tokens.every(({ type }) => /^(?:why|what|pause|and|also|look)$/.test(type));
  return (
    (intent === 'diagnosis' || intent === 'status') &&
    (tokens.some(({ type }) => type === 'it') || (isWhyAlone && !refersBack))
  );
}

/** Nodes are in no namespace, and a cluster cannot be read by team or by alert. */
function fitsPlace(query: QuestionQuery | undefined, { namespace, target, team, alert }: QuestionPlace): boolean {
  if (!query || !/^(?:list|metric|changes)$/.test(query.intent)) return true;
  if (query.kind === 'Node') return !namespace;
  if (
    query.metrics?.some((one) => /latency|errors|traffic/.test(one)) &&
    (target?.kind === 'Node' || query.kind === 'Pod')
  )
    return false;
  return Boolean(namespace ?? target) || !(team ?? alert);
}

export function interpretQuestion(question: string, context: InterpretationContext): Interpretation {
  const { subject = {}, namespace: given } = context;
  const { unconfirmed } = subject;
  const index = indexNames(context.directory.names);
  const reading = readSentence(question, index);
  const { tokens, excluded, widensTo } = reading;
  if (reading.isYes && unconfirmed?.query && unconfirmed.place) {
    const { query, place } = unconfirmed;
    return { query, place, isInherited: false, terms: [], subject: { place, query } };
  }

  const isWithinGiven = !given || subject.place?.namespace === given;
  const current = isWithinGiven ? subject.place : { namespace: given };
  const previous = unconfirmed?.query ?? subject.query;
  const hasPlace = !isEmptyPlace(current) || tokens.some(({ type }) => /^(?:name|path|incidentId)$/.test(type));
  const first = chooseQuery(tokens, { previous, hasPlace, isReply: unconfirmed?.query !== undefined });
  // A topic may be any words, but one that is shaped like a name is still checked as a name.
  const suspects =
    first.query?.intent === 'history'
      ? tokens.filter(({ type, text }) => type === 'unknown' && text.includes('-'))
      : first.unexplained;
  const missing = findMissingName(
    question,
    suspects.filter(({ type }) => type === 'unknown'),
    index,
    first.query !== undefined || previous !== undefined,
  );
  const asNamed = tokens.map((token): SignedToken => (token === missing ? { ...token, type: 'name' } : token));
  const { query, unexplained } = missing ? chooseQuery(asNamed, { previous, hasPlace: true }) : first;

  const named = locateNamedPlace(reading, missing, query, index, context);
  const namesPlace = !isEmptyPlace(named.place);
  const terms = tokens
    .filter((token) => TOPIC.test(token.type) && token !== missing)
    .map(({ text }) => text)
    .slice(0, MOST_TERMS);
  const isOwnTopic = /^(?:knowledge|history)$/.test(query?.intent ?? '') && terms.length > 0 && !reading.refersBack;
  const inherited = isOwnTopic ? { cluster: current?.cluster } : inheritPlace(current ?? {}, query, reading);
  const chosen = namesPlace ? { cluster: current?.cluster, ...named.place } : { ...inherited, ...named.place };
  const place =
    given && !chosen.incidentId && chosen.target?.kind !== 'Node' ? { ...chosen, namespace: given } : chosen;

  const badPaths = tokens.filter(({ type, text }) => type === 'path' && !splitPath(text, context));
  // "Not in shop" leaves a place that code cannot name.
  const isExclusion =
    reading.hasException || (excluded.some(({ type }) => type === 'name') && !namesPlace && !widensTo);
  // "Is it because of cart?" is still about the subject, and code cannot relate the two.
  const hasOtherSubject = !isEmptyPlace(current) && formatPlace(current ?? {}) !== formatPlace(place);
  const related = hasOtherSubject ? reading.related : [];
  // Metrics and the rota are read as they are now.
  const past = /^(?:metric|duty)$/.test(query?.intent ?? '') ? reading.past : [];
  const isMisfit = !fitsPlace(query, place);
  // "Is it shop or everything?" is about two places.
  const choices = namesPlace && widensTo ? tokens.filter(({ type }) => type === 'or') : [];
  const words = [...unexplained, ...badPaths, ...choices, ...related, ...past, ...(isExclusion ? excluded : [])].map(
    ({ phrase, text }) => phrase ?? text,
  );
  const isUnclear = !query || words.length > 0 || isMisfit;
  const isAdrift = query && !namesPlace && !widensTo && needsSubject(query, reading) && !given;
  const doubt: QuestionDoubt | undefined =
    (missing && words.length > 0 ? undefined : named.doubt) ??
    (isUnclear ? { reason: 'unclear', words: missing ? [missing.text, ...words] : words } : undefined) ??
    (isAdrift && (!current || unconfirmed?.name) ? { reason: 'no-subject' } : undefined);

  const interpretation = {
    query,
    place,
    doubt,
    terms,
    isInherited: !namesPlace && !widensTo,
    isUnverified: named.isUnverified,
  };
  // A question about nodes or the rota is an aside, and leaves the subject as it was.
  const isMove =
    (namesPlace && !place.team) || widensTo !== undefined || (!current && query?.intent === 'diagnosis' && !doubt);
  // "Is that related to shop?" names a second place, and is still about the first.
  const isComparison = isUnclear && (reading.refersBack || related.length > 0) && current !== undefined;
  const next = isMove && !named.doubt && !isComparison && !(isUnclear && isExclusion) ? place : current;
  if (!doubt) {
    const isSmallTalk = query?.intent === 'thanks' || query?.intent === 'help';
    return { ...interpretation, subject: { place: next, query: isSmallTalk ? subject.query : query } };
  }
  const likelyPlace = related.length > 0 ? current : place;
  const guess =
    doubt.reason === 'unclear'
      ? { query, place: query && !isExclusion && !isMisfit && !missing ? likelyPlace : undefined }
      : {
          query,
          place: 'nearest' in doubt ? doubt.nearest : doubt.reason === 'no-subject' ? current : undefined,
          name: 'name' in doubt ? doubt.name.slice(0, 253) : unconfirmed?.name,
        };
  return { ...interpretation, subject: { place: next, query: subject.query, unconfirmed: guess } };
}
