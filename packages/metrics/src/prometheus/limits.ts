// What keeps a storm of incidents from overloading Prometheus.
import { SECOND_MS } from '@dod/runtime';

/** For one server, across everything that this process does. */
export const MAX_CONCURRENT_REQUESTS = 8;
export const MAX_WAITING_REQUESTS = 400;

/** For one query. */
export const MAX_SERIES_PER_QUERY = 2000;
export const MAX_POINTS = 500;
export const QUERY_TIMEOUT_MS = 3 * SECOND_MS;

/** For one investigation. Only the time spent waiting for Prometheus counts. */
export const MAX_QUERIES_PER_INVESTIGATION = 150;
export const PROMETHEUS_WAIT_BUDGET_MS = 3 * SECOND_MS;
