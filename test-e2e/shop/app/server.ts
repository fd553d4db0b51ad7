import { context, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import express, { type ErrorRequestHandler, type RequestHandler, type Router } from 'express';
import { Counter, collectDefaultMetrics, Histogram, register } from 'prom-client';
import type { Log } from './log.ts';
import { fromTraceparent, startTracing, tracer } from './tracing.ts';

/** The chart sets it to the image's tag. Some versions have a bug, which ../releases.ts lists. */
export const VERSION = process.env.VERSION;

/** An error that is the client's own doing. */
export const refusal = (status: number, message: string) => Object.assign(new Error(message), { status });

function observeRequests(log: Log): RequestHandler {
  const labelNames = ['method', 'route', 'status'];
  const total = new Counter({ name: 'http_requests_total', help: 'Requests answered.', labelNames });
  const duration = new Histogram({ name: 'http_request_duration_seconds', help: 'Time to answer.', labelNames });
  return (request, response, next) => {
    const { method, path } = request;
    const parent = fromTraceparent(request.get('traceparent'));
    const span = tracer.startSpan(method, { kind: SpanKind.SERVER }, parent);
    const stopTimer = duration.startTimer();
    response.on('close', () => {
      const status = response.writableEnded ? response.statusCode : 499;
      const route = request.route?.path ?? 'unmatched';
      total.inc({ method, route, status });
      const duration_ms = Math.round(stopTimer({ method, route, status }) * 1000);
      span.updateName(`${method} ${route}`);
      span.setAttributes({ 'http.request.method': method, 'http.route': route, 'http.response.status_code': status });
      if (status >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
      span.end();
      const fields = { method, path, status, duration_ms, trace_id: span.spanContext().traceId };
      if (status === 499) log.error({ ...fields, err: new Error('aborted') }, 'client closed the connection');
      else log.info(fields, 'request completed');
    });
    context.with(trace.setSpan(parent, span), next);
  };
}

/** Like many real services, it logs a client's mistake as an error too, and its health check tests no dependency. */
export function serve(name: string, log: Log, addRoutes: (routes: Router) => void): void {
  startTracing(name);
  collectDefaultMetrics({ eventLoopMonitoringPrecision: 500 });
  const routes = express.Router();
  addRoutes(routes);
  const answerError: ErrorRequestHandler = (err, { method, path }, response, _next) => {
    const span = trace.getActiveSpan();
    if (!err.status) span?.recordException(err);
    log.error({ method, path, trace_id: span?.spanContext().traceId, err }, 'request failed');
    response.status(err.status ?? 500).json({ error: err.status ? err.message : 'internal error' });
  };
  express()
    .get('/healthz', (_request, response) => response.send('ok'))
    .get('/metrics', async (_request, response) => response.type(register.contentType).send(await register.metrics()))
    .use(observeRequests(log), express.json(), routes, answerError)
    .listen(8080, () => log.info({ port: 8080, version: VERSION }, `${name} listening`));
}
