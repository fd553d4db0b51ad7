export { createLogger, type Logger } from './logger.ts';
export { createMetrics, type Metrics } from './metrics.ts';
export { isTracing, markIncident, stamped, withSpan } from './spans.ts';
export { startTracing } from './tracing.ts';
