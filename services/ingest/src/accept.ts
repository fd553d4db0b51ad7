import { type Notice, PULSE } from '@dod/alerts';
import { alertReceived, LANES, type Lane, laneOf } from '@dod/events';
import { Refusal, text } from '@dod/runtime';
import { createBatchReader, type Reading } from './batch.ts';
import type { Dependencies } from './dependencies.ts';
import { createSeverityReader } from './severities.ts';
import type { AlertSource } from './sources/source.ts';
import { createTally } from './tally.ts';

export interface Receipt {
  accepted: number;
  rejected: number;
  /** The first of the rejected. */
  skipped: Reading['skipped'];
}

export type Accept = (source: AlertSource, body: unknown, query: URLSearchParams) => Promise<Receipt>;

const REASONS_GIVEN = 100;

/** A heartbeat that waited behind a storm would look like a dead Prometheus. */
function laneFor({ name, severity }: Notice): Lane {
  return name === 'Watchdog' ? 'critical' : laneOf(severity);
}

/** Turns the body of an authenticated webhook into notices, and resolves once they are stored. */
export function createAcceptor({ config, bus, log, metrics, clock, redact }: Dependencies): Accept {
  const readSeverity = createSeverityReader(config.severities);
  const readBatch = createBatchReader(clock);
  const tally = createTally(metrics);

  return async ({ name: source, open }, body, query) => {
    const batch = open(body);
    const cluster = query.get('cluster') ?? '';
    const lowestSeverity = readSeverity({ priority: query.get('priority') ?? '' }) ?? 'info';
    const cleared = { values: new Map(), link: '' };
    const envelope = { source, cluster, lowestSeverity, redact, cleared, readSeverity };
    const { notices, skipped } = await readBatch(batch, envelope);
    if (skipped[0]) {
      metrics.alertsRejected.inc({ source }, skipped.length);
      if (notices.length === 0)
        throw new Refusal('invalid', text(skipped[0].reason, `无法读取告警：${skipped[0].reason}`));
      log.warn({ source, skipped: skipped.length, reason: skipped[0].reason }, 'skipped alerts that cannot be read');
    }
    if (batch.truncated)
      log.warn({ source, truncated: batch.truncated }, 'the sender left alerts out: raise its max_alerts');

    await Promise.all(
      LANES.map((lane) => {
        const items = notices.filter((notice) => laneFor(notice) === lane);
        return items.length > 0 ? bus.publish(alertReceived, lane, items) : Promise.resolve();
      }),
    );
    if (source !== PULSE.source) tally(notices);
    return { accepted: notices.length, rejected: skipped.length, skipped: skipped.slice(0, REASONS_GIVEN) };
  };
}
