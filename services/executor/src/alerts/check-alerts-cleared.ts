// Finds out whether the alerts that a run was meant to end still hold.
import { extractPromqlFromLink } from '@dod/alerts';
import { findClusterConfig, findPrometheusConfig } from '@dod/config';
import { connectPrometheus, MAX_SERIES_PER_QUERY, type RawMetricSeries } from '@dod/metrics';
import { errorMessage, MINUTE_MS, SECOND_MS, timeoutSignal } from '@dod/runtime';
import { type Alert, alerts, type Incident } from '@dod/store';
import { and, eq, gte, or, sql } from 'drizzle-orm';
import type { EngineContext, RunLease } from '../engine/types.ts';
import { getAlertLookbackMs, isSeriesOfAlert } from './promql-expression.ts';

/** Of a larger incident, the other alerts count as cleared only once they have resolved. */
const MAX_ALERTS = 500;
const MAX_EXPRESSIONS = 20;
const QUERY_TIMEOUT_MS = 5 * SECOND_MS;
/** Alertmanager holds a resolve back for its group_interval, which is this by default. */
const RESOLVE_DELAY = 5 * MINUTE_MS;

export interface AlertClearStatus {
  name: string;
  /** Prometheus was asked. Otherwise only the alert's own notices tell. */
  isEvaluated: boolean;
  isFiring: boolean;
  holds: boolean;
  /** How long it may hold after its cause is gone. */
  lag: number;
}

type Evaluate = (expression: string, at?: Date) => Promise<RawMetricSeries[] | undefined>;

/** Gives a function that says how the incident's alerts stand now, including those that ended during the run. */
export function createAlertClearanceChecker(
  { config, store, redact, log }: EngineContext,
  { id, cluster }: Incident,
  { startedAt }: RunLease,
): () => Promise<AlertClearStatus[]> {
  const settings = findPrometheusConfig(config, findClusterConfig(config, cluster));
  const prometheus = settings && connectPrometheus(settings, redact);
  /** The answers about the past, which do not change. */
  const past = new Map<string, Promise<RawMetricSeries[] | undefined>>();

  function memoize(answers: typeof past): Evaluate {
    return async (expression, at) => {
      const key = `${at?.getTime()} ${expression}`;
      if (!prometheus || (!answers.has(key) && answers.size >= (at ? 3 : 1) * MAX_EXPRESSIONS)) return undefined;
      const answer =
        answers.get(key) ??
        prometheus
          .query(expression, timeoutSignal(QUERY_TIMEOUT_MS), at && at.getTime() / SECOND_MS)
          .catch((error: unknown) => {
            log.warn({ incident: id, reason: redact(errorMessage(error)) }, "cannot evaluate an alert's expression");
            past.delete(key);
            return undefined;
          });
      answers.set(key, answer);
      return answer;
    };
  }
  const evaluatePast = memoize(past);

  async function judge(alert: Alert, evaluateNow: Evaluate): Promise<AlertClearStatus> {
    const expression = extractPromqlFromLink(alert.url);
    const isFiring = alert.status === 'firing';
    const shows = (series: RawMetricSeries[] | undefined): boolean =>
      series?.some(({ labels }) => isSeriesOfAlert(labels, alert.labels)) ?? false;
    // An empty answer proves nothing from a server that never showed the alert: it may be another server's.
    const isKnown =
      expression !== undefined &&
      (shows(await evaluatePast(expression, startedAt)) || shows(await evaluatePast(expression, alert.startsAt)));
    const series = isKnown ? await evaluateNow(expression) : undefined;
    const isEvaluated = series !== undefined && (shows(series) || series.length <= MAX_SERIES_PER_QUERY);
    const lag = getAlertLookbackMs(expression) + (isEvaluated ? 0 : RESOLVE_DELAY);
    return { name: alert.name, isEvaluated, isFiring, holds: isEvaluated ? shows(series) : isFiring, lag };
  }

  return async () => {
    const rows = await store.query((db) =>
      db
        .select()
        .from(alerts)
        .where(and(eq(alerts.incidentId, id), or(eq(alerts.status, 'firing'), gte(alerts.endsAt, startedAt))))
        .orderBy(sql`${alerts.status} <> 'firing'`, alerts.id)
        .limit(MAX_ALERTS + 1),
    );
    const evaluateNow = memoize(new Map());
    const unasked: Evaluate = async () => undefined;
    return Promise.all(rows.map((alert, index) => judge(alert, index < MAX_ALERTS ? evaluateNow : unasked)));
  };
}
