// What services began or ceased to do. Every question is put the same way: of the requests before a moment and of those
// after it, what share took a certain step?
import { groupBy } from '@dod/runtime';
import { quantile } from './level-shifts.ts';
import { type LogEvent, readLogEvents } from './log-events.ts';
import { MAX_ONSET_TO_ALERT_SECONDS, type ReportedSymptom } from './telemetry-types.ts';
import type { TracedRequest, TracedRequests, TracedStep } from './traced-requests.ts';

export type TracedBehaviour =
  TracedStep | { kind: 'own-time' | 'transit'; name: string; callee?: string; over: number };

export interface OccurrenceRate {
  hits: number;
  of: number;
}

export interface BehaviourChange {
  service: string;
  /** Undefined when it concerns all of the service's requests, or all of its log lines. */
  operation: string | undefined;
  subject: TracedBehaviour;
  before: OccurrenceRate;
  after: OccurrenceRate;
  appeared: boolean;
  /** Each service and operation, on two lines, that this operation has called since. */
  stillCalls: Set<string> | undefined;
  since: number;
  /** On the scale of a series' shift. */
  strength: number;
}

interface Question extends Pick<BehaviourChange, 'service' | 'operation' | 'subject'> {
  /** The times of all the requests, and of those that took the step. Both are in order. */
  all: number[];
  hits: number[];
  /** The visits and lines of one trace come together, so each of them is worth less than an independent observation. */
  weight: number;
}

type Answer = Pick<BehaviourChange, 'before' | 'after' | 'appeared'> & { surprise: number };

const MAX_MOMENTS = 60;
/** The G statistic that a change must reach. By chance, about one question in a thousand does at a given moment. */
const MIN_SURPRISE = 10.5;
/** The rarer share may be at most this part of the commoner. Smaller moves come with the mix of requests. */
const MAX_SHARE_RATIO = 0.3;
const MIN_REQUESTS = 2;
/** An error that was never logged before needs fewer sightings. */
const NEW_ERROR_WEIGHT = 1.3;
/** A step that was always or never taken is not one that comes and goes with the data. New ordinary work is seldom a fault. */
const WEIGHTS = { fixed: 1.35, varying: 0.9, newWork: 0.7 };
/** A duration is slow beyond this many times that of the fast requests, plus this many seconds. */
const SLOW = { times: 3, plus: 0.05 };
/** A request this near an end of the log may have lines beyond it. */
const LOG_EDGE_SECONDS = 1;
const UNTRACED_WEIGHT = { error: 1, other: 0.15 };

const ascending = (one: number, other: number): number => one - other;

function countBefore(times: number[], moment: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] as number) < moment) low = middle + 1;
    else high = middle;
  }
  return low;
}

const entropy = ({ hits, of }: OccurrenceRate): number =>
  hits === 0 || hits === of ? 0 : -hits * Math.log(hits / of) - (of - hits) * Math.log(1 - hits / of);

const isBadSign = ({ kind }: TracedBehaviour): boolean => kind !== 'span' && kind !== 'call' && kind !== 'log';

function answer({ all, hits, subject, weight }: Question, moment: number): Answer | undefined {
  const before = { hits: countBefore(hits, moment), of: countBefore(all, moment) };
  const after = { hits: hits.length - before.hits, of: all.length - before.of };
  if (before.of < MIN_REQUESTS || after.of < MIN_REQUESTS) return undefined;
  const [was, is] = [before.hits / before.of, after.hits / after.of];
  const appeared = is > was;
  if (isBadSign(subject) && (!appeared || after.hits < MIN_REQUESTS)) return undefined;
  if ('over' in subject && is < 0.5) return undefined;
  // A step that every request took, and many now skip, has changed as surely as one that became rare.
  const isSkipped = was === 1 && is <= 0.85;
  if (Math.min(was, is) > MAX_SHARE_RATIO * Math.max(was, is) && !isSkipped) return undefined;
  const prior = subject.kind === 'error-log' && before.hits === 0 ? NEW_ERROR_WEIGHT : 1;
  const surprise =
    2 * weight * prior * (entropy({ hits: hits.length, of: all.length }) - entropy(before) - entropy(after));
  return { before, after, appeared, surprise };
}

const weighByTrace = (samples: { traceId: string }[]): number =>
  new Set(samples.map(({ traceId }) => traceId)).size / samples.length;

function askOfSteps(visits: TracedRequest[], isLogged: (visit: TracedRequest) => boolean): Question[] {
  return [...groupBy(visits, ({ service, operation }) => `${service}\n${operation}`).values()].flatMap((alike) => {
    const { service, operation } = alike[0] as TracedRequest;
    const all = alike.map(({ start }) => start);
    const logged = alike.filter(isLogged).map(({ start }) => start);
    const weight = weighByTrace(alike);
    const questions = new Map<string, Question>();
    for (const visit of alike) {
      for (const [key, subject] of visit.steps) {
        const isLog = subject.kind.endsWith('log');
        if (isLog && !isLogged(visit)) continue;
        const question = questions.get(key) ?? {
          service,
          operation,
          subject,
          all: isLog ? logged : all,
          hits: [],
          weight,
        };
        questions.set(key, question);
        question.hits.push(visit.start);
      }
    }
    return [...questions.values()];
  });
}

function askOfDurations(
  samples: { traceId: string; start: number; time: number }[],
  about: Pick<Question, 'service' | 'operation'>,
  subject: { kind: 'own-time' | 'transit'; name: string; callee?: string },
): Question {
  const times = samples.map(({ time }) => Math.max(time, 0));
  const over = SLOW.times * quantile(times, 0.1) + SLOW.plus;
  const all = samples.map(({ start }) => start).sort(ascending);
  const hits = samples.flatMap(({ start, time }) => (time > over ? start : [])).sort(ascending);
  return { ...about, subject: { ...subject, over }, all, hits, weight: weighByTrace(samples) };
}

const toStep = ({ isError, line, message }: LogEvent): TracedStep => ({
  kind: isError ? 'error-log' : 'log',
  name: line,
  message,
});

/** Lines that belong to no known request are counted against all the lines of their service. */
function askOfLines(service: string, untraced: LogEvent[], events: LogEvent[]): Question[] {
  const all = events.map(({ time }) => time).sort(ascending);
  return [...groupBy(untraced, ({ template }) => template).values()].map((alike) => {
    const subject = toStep(alike.at(-1) as LogEvent);
    const weight = subject.kind === 'log' ? UNTRACED_WEIGHT.other : UNTRACED_WEIGHT.error;
    return { service, operation: undefined, subject, all, hits: alike.map(({ time }) => time).sort(ascending), weight };
  });
}

/** Lines that share a trace's identifier are one request even if the trace was not kept. Its first line names it. */
function toLoggedVisits(service: string, events: LogEvent[]): TracedRequest[] {
  const inOrder = events.toSorted((one, other) => one.time - other.time);
  const [first = 0, last = 0] = [inOrder[0]?.time, inOrder.at(-1)?.time];
  return [...groupBy(inOrder, ({ traceId }) => traceId ?? '')].flatMap(([traceId, lines]) => {
    const [{ time: start, template, message }] = lines;
    // What follows a colon or an equals sign is the request's data.
    const operation =
      message
        .replace(/\d[\w:.-]*/g, '')
        .split(/[:=]/, 1)[0]
        ?.trim() || template;
    const mayBeCut = start < first + LOG_EDGE_SECONDS || start > last - LOG_EDGE_SECONDS;
    if (!traceId || mayBeCut) return [];
    const later = lines.filter((line) => line.template !== template);
    const steps = new Map(later.map((line) => [`log ${line.template}`, toStep(line)]));
    return { traceId, service, operation, start, ownTime: 0, steps };
  });
}

function listQuestions({ visits, transits, findVisit }: TracedRequests, logs: Record<string, string>): Question[] {
  const questions: Question[][] = [];
  const loggedTraces = new Set<string>();
  const loggedSince = new Map<string, number>();
  for (const [service, log] of Object.entries(logs)) {
    const events = readLogEvents(log);
    const untraced: LogEvent[] = [];
    let tracedLines = 0;
    for (const event of events) {
      const visit = event.traceId ? findVisit(event.traceId, event.spanId, service) : undefined;
      visit?.steps.set(`log ${event.template}`, toStep(event));
      if (visit) {
        tracedLines++;
        loggedTraces.add(visit.traceId);
        loggedSince.set(service, Math.min(visit.start, loggedSince.get(service) ?? Infinity));
      }
      if (!visit || event.isError) untraced.push(event);
    }
    if (tracedLines < events.length / 2) questions.push(askOfSteps(toLoggedVisits(service, events), () => true));
    // Where lines can be tied to requests, the ordinary lines of other requests would only show the mix of requests.
    const isTraced = untraced.length < events.length;
    questions.push(askOfLines(service, isTraced ? untraced.filter(({ isError }) => isError) : untraced, events));
  }
  // A request with no line at all may lie outside the part of the logs that was read.
  const isLogged = ({ traceId, service, start }: TracedRequest): boolean =>
    loggedTraces.has(traceId) && start >= (loggedSince.get(service) ?? Infinity);
  const inOrder = visits.toSorted((one, other) => one.start - other.start);
  questions.push(askOfSteps(inOrder, isLogged));

  for (const alike of groupBy(visits, ({ service, operation }) => `${service}\n${operation}`).values()) {
    const { service, operation } = alike[0] as TracedRequest;
    const samples = alike.map(({ traceId, start, ownTime }) => ({ traceId, start, time: ownTime }));
    questions.push([askOfDurations(samples, { service, operation }, { kind: 'own-time', name: operation })]);
  }
  for (const alike of groupBy(transits, ({ caller, callee }) => `${caller}\n${callee}`).values()) {
    const [{ caller, callee }] = alike;
    const about = { service: caller, operation: undefined };
    questions.push([askOfDurations(alike, about, { kind: 'transit', name: callee, callee })]);
  }
  return questions.flat().filter(({ all, hits }) => hits.length >= MIN_REQUESTS && hits.length < all.length);
}

/** One fault changes several things at once, so the moment is the one on which most operations agree. */
function findMoment(questions: Question[], { at, now }: ReportedSymptom): number | undefined {
  const first = questions.reduce((least, { all }) => Math.min(least, all[0] ?? least), now);
  const last = questions.reduce((most, { all }) => Math.max(most, all.at(-1) ?? most), first);
  const [from, to] = [Math.max(first, at - MAX_ONSET_TO_ALERT_SECONDS), Math.min(last, at + 60)];
  const groups = [...groupBy(questions, ({ service, operation }) => `${service}\n${operation}`).values()];
  let best: { moment: number; total: number } | undefined;
  for (let index = 1; index <= MAX_MOMENTS; index++) {
    const moment = from + ((to - from) * index) / MAX_MOMENTS;
    const excessOf = (group: Question[]): number =>
      group.reduce((most, one) => Math.max(most, (answer(one, moment)?.surprise ?? 0) - MIN_SURPRISE / 2), 0);
    const total = groups.reduce((sum, group) => sum + excessOf(group), 0);
    if (total > (best?.total ?? 0)) best = { moment, total };
  }
  return best?.moment;
}

export function findBehaviourChanges(
  visits: TracedRequests,
  logs: Record<string, string>,
  complaint: ReportedSymptom,
): BehaviourChange[] {
  const questions = listQuestions(visits, logs);
  const since = findMoment(questions, complaint);
  if (since === undefined) return [];
  const stillCalls = new Map<string, Set<string>>();
  for (const { service, operation, start, steps } of visits.visits) {
    const key = `${service}\n${operation}`;
    const called = stillCalls.get(key) ?? new Set();
    stillCalls.set(key, called);
    for (const { callee, name } of start >= since ? steps.values() : []) if (callee) called.add(`${callee}\n${name}`);
  }
  return questions.flatMap((question) => {
    const found = answer(question, since);
    if (!found || found.surprise < MIN_SURPRISE) return [];
    const { service, operation, subject } = question;
    const { surprise, ...shares } = found;
    const wasFixed = shares.before.hits === 0 || shares.before.hits === shares.before.of;
    const weight =
      (wasFixed ? WEIGHTS.fixed : WEIGHTS.varying) * (found.appeared && !isBadSign(subject) ? WEIGHTS.newWork : 1);
    const strength = Math.min(0.7 + Math.log(surprise / MIN_SURPRISE), 2.5) * weight;
    return {
      service,
      operation,
      subject,
      ...shares,
      since,
      strength,
      stillCalls: stillCalls.get(`${service}\n${operation}`),
    };
  });
}
