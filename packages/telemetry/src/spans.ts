// What the rest of the code sees of tracing. Until it is started, each of these is a plain call, and no SDK is loaded.
export type SpanAttributes = Record<string, string | number | boolean | string[] | undefined>;

export interface SpanOptions {
  /** As Langfuse shows it. */
  type?: 'generation' | 'tool' | 'agent';
  /** The span joins this incident's trace, wherever it is started. */
  incident?: string | undefined;
  /** Groups it and the spans beneath it, unless it is within an incident or a session already. */
  session?: string | undefined;
  /** The stamp of each message that is being handled. A single one is the parent, and several are links. */
  causes?: string[];
  /** Redacted before it leaves, as is the output. */
  input?: unknown;
  attributes?: SpanAttributes;
}

export interface Span {
  set(attributes: SpanAttributes): void;
  output(value: unknown): void;
}

export interface Tracer {
  withSpan<T>(name: string, options: SpanOptions, work: (span: Span) => Promise<T>): Promise<T>;
  mark(name: string, incident: string, isFirst: boolean): void;
  /** The current span's W3C `traceparent`, and then its session. */
  stamp(incident: string | undefined): string | undefined;
}

const UNTRACED: Span = { set() {}, output() {} };
let tracer: Tracer | undefined;

export function setTracer(next: Tracer | undefined): void {
  tracer = next;
}

export const isTracing = (): boolean => tracer !== undefined;

export function withSpan<T>(name: string, options: SpanOptions, work: (span: Span) => Promise<T>): Promise<T> {
  return tracer ? tracer.withSpan(name, options, work) : work(UNTRACED);
}

/** Notes a moment in an incident's trace. The first is the root of that trace. */
export function traceIncidentEvent(name: string, incident: string, isFirst: boolean): void {
  tracer?.mark(name, incident, isFirst);
}

/** Adds the current span to an item, as `traceStamp`. Items share messages and outbox rows, so each carries its own. */
export function attachTraceContext<T>(item: T): T {
  const traceStamp = tracer?.stamp((Object(item) as { incidentId?: string }).incidentId);
  return traceStamp && typeof item === 'object' && item && !Array.isArray(item) ? { traceStamp, ...item } : item;
}
