import { type AlertEvent, HEARTBEAT_ALERT, isWatchdogAlert } from '@dod/alerts';
import { alertReceivedTask, severityToPriority, TASK_PRIORITIES, type TaskPriority } from '@dod/events';
import { Refusal, text } from '@dod/runtime';
import { createAlertBatchReader, type ParsedAlertBatch } from './alert-batch-reader.ts';
import { createAlertCounter } from './alert-counter.ts';
import { createCachedRedactor } from './cached-redactor.ts';
import type { Dependencies } from './dependencies.ts';
import { createSeverityReader } from './severity-reader.ts';
import type { AlertWebhookSource } from './sources/alert-source.ts';

export interface IngestResult {
  accepted: number;
  rejected: number;
  /** The first few rejected alerts, each with its reason. */
  skipped: ParsedAlertBatch['skipped'];
}

export type AlertIngester = (
  source: AlertWebhookSource,
  body: unknown,
  query: URLSearchParams,
) => Promise<IngestResult>;

const MAX_SKIP_REASONS = 100;
/** A huge body is published in parts, so that it is never in memory as messages all at once. */
const ALERTS_PER_PUBLISH = 2000;

/** A heartbeat that waited behind a storm would look like a dead Prometheus. */
function choosePriority(alert: AlertEvent): TaskPriority {
  return isWatchdogAlert(alert) ? 'critical' : severityToPriority(alert.severity);
}

/** Turns the body of an authenticated webhook into alert events, and resolves once the bus has stored them. */
export function createAlertIngester({ config, bus, log, metrics, clock, redact }: Dependencies): AlertIngester {
  const readSeverity = createSeverityReader(config.severities);
  const cachedRedact = createCachedRedactor(redact);
  const readBatch = createAlertBatchReader(clock);
  const countAlerts = createAlertCounter(metrics);

  return async ({ name: source, open }, body, query) => {
    const batch = open(body, query);
    const cluster = query.get('cluster') ?? '';
    const lowestSeverity = readSeverity({ priority: query.get('priority') ?? '' }) ?? 'info';
    const context = { source, cluster, lowestSeverity, redact: cachedRedact, readSeverity };
    const { alerts, skipped } = await readBatch(batch, context);
    if (skipped[0]) {
      metrics.alertsRejected.inc({ source }, skipped.length);
      if (alerts.length === 0)
        throw new Refusal('invalid', text(skipped[0].reason, `无法读取告警：${skipped[0].reason}`));
      log.warn({ source, skipped: skipped.length, reason: skipped[0].reason }, 'skipped alerts that cannot be read');
    }
    if (batch.truncated)
      log.warn({ source, truncated: batch.truncated }, 'the sender left alerts out: raise its max_alerts');

    await Promise.all(
      TASK_PRIORITIES.map(async (priority) => {
        const items = alerts.filter((notice) => choosePriority(notice) === priority);
        for (let start = 0; start < items.length; start += ALERTS_PER_PUBLISH)
          await bus.publish(alertReceivedTask, priority, items.slice(start, start + ALERTS_PER_PUBLISH));
      }),
    );
    if (source !== HEARTBEAT_ALERT.source) countAlerts(alerts);
    return { accepted: alerts.length, rejected: skipped.length, skipped: skipped.slice(0, MAX_SKIP_REASONS) };
  };
}
