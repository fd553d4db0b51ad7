export { createLogger, type Logger } from './logger.ts';
export { createMetrics, type Metrics } from './metrics.ts';
export { attachTraceContext, isTracing, traceIncidentEvent, withSpan } from './spans.ts';
export { startTracing } from './start-tracing.ts';
