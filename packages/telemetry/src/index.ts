export { createLogger, type Logger } from './logger.ts';
export { createMetrics, type Metrics } from './metrics.ts';
export { isTracing, traceIncidentEvent, withSpan, withTraceStamp } from './spans.ts';
export { startTracing } from './tracing.ts';
