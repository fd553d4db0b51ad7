import { createHmac } from 'node:crypto';
import {
  createContextKey,
  ROOT_CONTEXT,
  type SpanContext,
  SpanStatusCode,
  TraceFlags,
  trace,
} from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { resourceFromAttributes } from '@opentelemetry/resources';
import {
  AlwaysOnSampler,
  BasicTracerProvider,
  BatchSpanProcessor,
  RandomIdGenerator,
  type SpanExporter,
} from '@opentelemetry/sdk-trace-base';
import { type SpanAttributes, type SpanOptions, setTracer, type Tracer } from './spans.ts';
import type { TracingOptions } from './start-tracing.ts';

const SESSION = createContextKey('session');
const LONGEST_CONTENT = 100_000;
const EXPORT_TIMEOUT_MS = 3000;

type Cause = SpanContext & { session?: string | undefined };

function parseStamp(text: string): Cause[] {
  const [, traceId, spanId, session] = /^00-([\da-f]{32})-([\da-f]{16})-01(?: (.+))?$/.exec(text) ?? [];
  return traceId && spanId ? [{ traceId, spanId, session, traceFlags: TraceFlags.SAMPLED }] : [];
}

/** Says so once when spans start to be lost, and not again until some have got through. */
function createExporter({ traces: { url, headers }, redact, onError }: TracingOptions): SpanExporter {
  const exporter = new OTLPTraceExporter({ url, headers, timeoutMillis: EXPORT_TIMEOUT_MS });
  let isFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !isFailing) onError(redact(String(result.error)));
        isFailing = result.error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}

export function startTracer(options: TracingOptions): () => Promise<void> {
  const { traces, service, key, redact } = options;
  const random = new RandomIdGenerator();
  let fixedIds: SpanContext | undefined;
  const provider = new BasicTracerProvider({
    resource: resourceFromAttributes({ 'service.name': service }),
    sampler: new AlwaysOnSampler(),
    idGenerator: {
      generateTraceId: () => fixedIds?.traceId ?? random.generateTraceId(),
      generateSpanId: () => fixedIds?.spanId ?? random.generateSpanId(),
    },
    spanProcessors: [
      new BatchSpanProcessor(createExporter(options), { scheduledDelayMillis: 1000, maxExportBatchSize: 64 }),
    ],
  });
  const spans = provider.getTracer('dod-agent');
  const contexts = new AsyncLocalStorageContextManager().enable();
  const currentSession = (): string | undefined => contexts.active().getValue(SESSION) as string | undefined;

  /** Every copy derives the same ids, so a timer or a click finds the trace with nothing stored. */
  function rootOf(incident: string): SpanContext {
    const digest = createHmac('sha256', key).update(`trace ${incident}`).digest('hex');
    return { traceId: digest.slice(0, 32), spanId: digest.slice(32, 48), traceFlags: TraceFlags.SAMPLED };
  }

  /** Each string is redacted beside its key, and before encoding would hide its line breaks. */
  function content(name: string, value: unknown): SpanAttributes {
    if (!traces.content || value === undefined) return {};
    const json = JSON.stringify(value, (field, part: unknown) =>
      typeof part === 'string' ? redact(part, field) : part,
    );
    return { [`langfuse.observation.${name}`]: json.slice(0, LONGEST_CONTENT).toWellFormed() };
  }

  /** Handlers share transactions, so what is done for one incident may run within the span of another. */
  const handling = new Set<Cause>();
  function currentFor(incident: string | undefined): Cause | undefined {
    const active = trace.getSpanContext(contexts.active());
    const own = incident ? [...handling].findLast(({ session }) => session === incident) : undefined;
    if (own && own.traceId !== active?.traceId) return own;
    return active && { ...active, session: currentSession() };
  }

  function place({ incident, causes }: SpanOptions): { parent: Cause | undefined; links: SpanContext[] } {
    const current = currentFor(incident);
    const known = [...new Set(causes)].flatMap(parseStamp);
    if (current && !causes) known.push(current);
    const root = incident ? rootOf(incident) : undefined;
    const only = known.length === 1 ? known[0] : undefined;
    const parent = root ? (known.find(({ traceId }) => traceId === root.traceId) ?? root) : only;
    return { parent, links: known.filter((one) => one !== parent) };
  }

  function open(
    name: string,
    given: SpanOptions,
    isRoot = false,
  ): { span: ReturnType<typeof spans.startSpan>; session: string | undefined } {
    const { parent, links } = place(given);
    const inherited = given.causes ? parent?.session : currentSession();
    const session = given.incident ?? inherited ?? given.session;
    const attributes = {
      ...given.attributes,
      ...content('input', given.input),
      'langfuse.observation.type': given.type ?? 'span',
      'langfuse.session.id': session,
      'dod.incident': given.incident,
    };
    const within = parent && !isRoot ? trace.setSpanContext(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
    fixedIds = isRoot ? parent : undefined;
    const span = spans.startSpan(name, { attributes, links: links.map((context) => ({ context })) }, within);
    fixedIds = undefined;
    return { span, session };
  }

  const tracer: Tracer = {
    async withSpan(name, given, work) {
      const { span, session } = open(name, given);
      const own = { ...span.spanContext(), session };
      if (given.incident) handling.add(own);
      try {
        return await contexts.with(trace.setSpan(ROOT_CONTEXT, span).setValue(SESSION, session), () =>
          work({
            set: (attributes) => span.setAttributes(attributes),
            output: (value) => span.setAttributes(content('output', value)),
          }),
        );
      } catch (error) {
        span.setStatus({ code: SpanStatusCode.ERROR, message: redact(String(error)).slice(0, 500) });
        throw error;
      } finally {
        handling.delete(own);
        span.end();
      }
    },
    mark: (name, incident, isFirst) => open(name, { incident }, isFirst).span.end(),
    stamp(incident) {
      const current = currentFor(incident);
      return current && `00-${current.traceId}-${current.spanId}-01 ${current.session ?? ''}`.trimEnd();
    },
  };
  setTracer(tracer);

  return async () => {
    setTracer(undefined);
    // The exporter has reported any failure.
    await provider.shutdown().catch(() => {});
    contexts.disable();
  };
}
