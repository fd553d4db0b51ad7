// Carries a trace from whoever sent an item to whoever handles it.
import { isTracing, traceIncidentEvent, withSpan } from '@dod/telemetry';

const causes = new WeakMap<object, string>();

function field(item: unknown, name: string): string | undefined {
  const value = (Object(item) as Record<string, unknown>)[name];
  return typeof value === 'string' ? value : undefined;
}

/** Parsing drops the `traceStamp` of an item, so it is kept beside the result. */
export function keepTraceParent(sent: unknown, parsed: unknown): void {
  const traceStamp = isTracing() && field(sent, 'traceStamp');
  if (traceStamp && typeof parsed === 'object' && parsed) causes.set(parsed, traceStamp);
}

/** A span has one parent, so a batch about several incidents stands apart, and is linked to from each of their traces. */
export function traceMessageHandler<T>(subject: string, items: unknown[], work: () => Promise<T>): Promise<T> {
  if (!isTracing()) return work();
  const incidents = [...new Set(items.flatMap((item) => field(item, 'incidentId') ?? []))];
  const options = {
    incident: incidents.length === 1 ? incidents[0] : undefined,
    causes: items.flatMap((item) => causes.get(item as object) ?? []),
    attributes: { 'messaging.system': 'nats', 'messaging.batch.message_count': items.length },
  };
  return withSpan(`handle ${subject}`, options, () => {
    if (incidents.length > 1)
      for (const incident of incidents) traceIncidentEvent(`handle ${subject}`, incident, false);
    return work();
  });
}
