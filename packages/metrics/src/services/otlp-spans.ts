// Reads spans from OTLP JSON, as Jaeger, Tempo and recordings write it. It is checked by hand, because a schema would
// copy every span of a large recording.
import type { Span } from './telemetry-types.ts';

type Json = Record<string, unknown>;

const asObject = (value: unknown): Json => (typeof value === 'object' && value !== null ? (value as Json) : {});
const asObjects = (value: unknown): Json[] => (Array.isArray(value) ? value.map(asObject) : []);

/** Tempo writes identifiers in base64, and drops the leading zeros of those in hex. */
export function toHexId(id: unknown, digits: number): string | undefined {
  if (typeof id !== 'string' || id === '') return undefined;
  if (/^[\da-f]+$/i.test(id)) return id.toLowerCase().padStart(digits, '0');
  return id.endsWith('=') ? Buffer.from(id, 'base64').toString('hex') : id;
}

function findAttribute(attributes: unknown, name: string): unknown {
  return Object.values(asObject(asObjects(attributes).find(({ key }) => key === name)?.value))[0];
}

function toSpan(raw: Json, service: string): Span | [] {
  const [traceId, id] = [toHexId(raw.traceId, 32), toHexId(raw.spanId, 16)];
  const start = Number(raw.startTimeUnixNano) / 1e9;
  const duration = Number(raw.endTimeUnixNano) / 1e9 - start;
  if (!traceId || !id || !(duration >= 0)) return [];
  const { code } = asObject(raw.status);
  return {
    traceId,
    id,
    parentId: toHexId(raw.parentSpanId, 16),
    service,
    name: typeof raw.name === 'string' ? raw.name : '',
    start,
    duration,
    isClient: raw.kind === 3 || raw.kind === 'SPAN_KIND_CLIENT',
    failed: code === 2 || code === 'STATUS_CODE_ERROR',
  };
}

/** Spans without identifiers, times or a service are left out. */
export function parseOtlpSpans(otlp: unknown): Span[] {
  const body = asObject(otlp);
  const { resourceSpans, batches } = asObject(body.result ?? body.trace ?? body);
  return asObjects(resourceSpans ?? batches).flatMap(({ resource, scopeSpans, instrumentationLibrarySpans }) => {
    const service = findAttribute(asObject(resource).attributes, 'service.name');
    if (typeof service !== 'string') return [];
    return asObjects(scopeSpans ?? instrumentationLibrarySpans).flatMap(({ spans }) =>
      asObjects(spans).flatMap((span) => toSpan(span, service)),
    );
  });
}

const toNanoseconds = (seconds: number): string => `${Math.round(seconds * 1e6)}000`;

/** Writes only what `readSpans` reads, so that a recording holds none of the spans' attributes. */
export function toOtlpJson(byService: Map<string, Span[]>): unknown {
  const resourceSpans = [...byService].map(([service, spans]) => ({
    resource: { attributes: [{ key: 'service.name', value: { stringValue: service } }] },
    scopeSpans: [
      {
        spans: spans.map(({ traceId, id, parentId, name, start, duration, isClient, failed }) => ({
          traceId,
          spanId: id,
          parentSpanId: parentId,
          name,
          startTimeUnixNano: toNanoseconds(start),
          endTimeUnixNano: toNanoseconds(start + duration),
          ...(isClient && { kind: 3 }),
          ...(failed && { status: { code: 2 } }),
        })),
      },
    ],
  }));
  return { resourceSpans };
}
