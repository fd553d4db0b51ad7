// Cuts traces into visits. A visit is one request as one service handled it.
import type { CallGraphEdge, Span } from './telemetry-types.ts';

/** Something that a service may or may not do while it handles a request. */
export interface TracedStep {
  kind: 'span' | 'call' | 'log' | 'error-log' | 'failure';
  /** The span's name, the operation that is called, or a sample of the log line. */
  name: string;
  callee?: string;
  /** What that log line says, without its identifiers. */
  message?: string;
}

export interface TracedRequest {
  traceId: string;
  service: string;
  operation: string;
  start: number;
  /** Its duration, less the time that it waited for other services. */
  ownTime: number;
  steps: Map<string, TracedStep>;
}

/** One call between services. Its transit time is what the caller waited beyond the callee's own span. */
export interface CallTransitTime {
  traceId: string;
  caller: string;
  callee: string;
  start: number;
  time: number;
}

export interface TracedRequests {
  visits: TracedRequest[];
  transits: CallTransitTime[];
  calls: CallGraphEdge[];
  findVisit(this: void, traceId: string, spanId: string | undefined, service: string): TracedRequest | undefined;
}

/** Masks the identifiers in a span's name, so that requests for different things are one operation. */
const maskIdentifiers = (name: string): string => name.replace(/\/(?!v\d+\b)[^/\s]*\d[^/\s]*/g, '/*');

function memoize<T>(make: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => known.get(key) ?? (known.set(key, make(key)).get(key) as T);
}

export function splitIntoTracedRequests(spans: Span[]): TracedRequests {
  const traces = memoize(() => new Map<string, Span>());
  for (const span of spans) traces(span.traceId).set(span.id, span);
  const parentOf = (span: Span): Span | undefined =>
    span.parentId ? traces(span.traceId).get(span.parentId) : undefined;
  const operationOf = memoize(maskIdentifiers);
  const visitOf = new Map<Span, TracedRequest>();
  const entries = new Set<Span>();
  const visits: TracedRequest[] = [];

  /** Walks up to the span by which the request entered the service. It ends even if parents form a loop. */
  function resolveVisit(span: Span): TracedRequest {
    const path = new Set<Span>();
    let top = span;
    while (!visitOf.has(top)) {
      path.add(top);
      const parent = parentOf(top);
      if (parent?.service !== top.service || path.has(parent)) break;
      top = parent;
    }
    let visit = visitOf.get(top);
    if (!visit) {
      const { traceId, service, start, duration } = top;
      visit = { traceId, service, operation: operationOf(top.name), start, ownTime: duration, steps: new Map() };
      visits.push(visit);
      entries.add(top);
    }
    for (const one of path) visitOf.set(one, visit);
    return visit;
  }

  const childCounts = new Map<Span | undefined, number>();
  for (const span of spans) {
    resolveVisit(span);
    const parent = parentOf(span);
    childCounts.set(parent, (childCounts.get(parent) ?? 0) + 1);
  }

  const transits: CallTransitTime[] = [];
  const calls = new Map<string, CallGraphEdge>();
  for (const span of spans) {
    const visit = resolveVisit(span);
    const name = operationOf(span.name);
    const parent = parentOf(span);
    if (!entries.has(span)) {
      visit.steps.set(`span ${name}`, { kind: 'span', name });
      continue;
    }
    if (span.failed) visit.steps.set('failure', { kind: 'failure', name });
    if (!parent || parent.service === span.service) continue;
    const { service: callee } = span;
    const calling = resolveVisit(parent);
    calling.steps.set(`call ${callee} ${name}`, { kind: 'call', name, callee });
    calls.set(`${parent.service}\n${callee}`, [parent.service, callee]);
    // Spans may lack a kind. One that only wraps a span of another service is the client's side of that call.
    const isClientSpan = childCounts.get(parent) === 1 && (parent.isClient || !entries.has(parent));
    calling.ownTime -= isClientSpan ? parent.duration : span.duration;
    if (isClientSpan) {
      transits.push({
        traceId: span.traceId,
        caller: parent.service,
        callee,
        start: parent.start,
        time: parent.duration - span.duration,
      });
    }
  }

  const byTrace = new Map([...entries].map((span) => [`${span.traceId} ${span.service}`, visitOf.get(span)]));
  function findVisit(traceId: string, spanId: string | undefined, service: string): TracedRequest | undefined {
    const any = byTrace.get(`${traceId} ${service}`);
    const span = any && spanId ? traces(traceId).get(spanId) : undefined;
    return span?.service === service ? visitOf.get(span) : any;
  }
  return { visits, transits, calls: [...calls.values()], findVisit };
}
