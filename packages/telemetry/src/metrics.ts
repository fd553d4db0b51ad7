import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

export interface Metrics {
  registry: Registry;
  ready: Gauge;
  configRefused: Gauge;
  alertsReceived: Counter<'severity' | 'service'>;
  alertsRejected: Counter<'source'>;
  alertsDiagnosed: Counter<'severity' | 'result'>;
  diagnosisLatency: Histogram;
  diagnosisConfidence: Histogram;
  modelTokens: Counter<'model' | 'type'>;
  modelCost: Counter<'model'>;
  modelCalls: Counter<'model' | 'result'>;
  retrievalLatency: Histogram;
  toolExecutions: Counter<'tool' | 'status'>;
  transitions: Counter<'from' | 'to'>;
  deliveries: Counter<'channel' | 'kind' | 'status'>;
  deliveriesOwed: Gauge<'kind'>;
  deadLetters: Counter<'subject'>;
}

/** Every metric that dod-agent exports. Each process serves all of them, and moves those of its own services. */
export function createMetrics(options: { process: boolean }): Metrics {
  const registry = new Registry();
  if (options.process) collectDefaultMetrics({ register: registry });
  const about = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `dod_agent_${name}`,
    help,
    registers: [registry],
  });
  const counter = <L extends string>(name: string, help: string, labelNames: L[]): Counter<L> =>
    new Counter({ ...about(name, help), labelNames });
  const histogram = (name: string, help: string, buckets: number[]): Histogram =>
    new Histogram({ ...about(name, help), buckets });

  return {
    registry,
    ready: new Gauge(about('ready', '1 when /ready would answer 200, and otherwise 0')),
    configRefused: new Gauge(
      about('config_refused', '1 while a changed configuration file is refused, and otherwise 0'),
    ),
    alertsReceived: counter('alerts_received_total', 'Alert notices accepted by ingest', ['severity', 'service']),
    alertsRejected: counter('alerts_rejected_total', 'Alerts in a batch that could not be read', ['source']),
    alertsDiagnosed: counter('alerts_diagnosed_total', 'Incidents by outcome: auto_resolved, escalated or failed', [
      'severity',
      'result',
    ]),
    diagnosisLatency: histogram(
      'diagnosis_latency_seconds',
      'Time of one investigation',
      [0.1, 0.25, 0.5, 1, 5, 10, 30, 60, 120, 300],
    ),
    diagnosisConfidence: histogram(
      'diagnosis_confidence',
      'Confidence of the first finding',
      [0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 1],
    ),
    modelTokens: counter('llm_tokens_total', 'Model tokens used', ['model', 'type']),
    modelCost: counter('llm_cost_total', 'What models cost, in the currency of their prices', ['model']),
    modelCalls: counter('llm_calls_total', 'Calls to models: ok, or the reason for failing', ['model', 'result']),
    retrievalLatency: histogram(
      'rag_retrieval_latency_seconds',
      'Time of one knowledge search',
      [0.01, 0.05, 0.1, 0.5, 1, 5],
    ),
    toolExecutions: counter('tool_executions_total', 'Cluster reads and actions, by success or error', [
      'tool',
      'status',
    ]),
    transitions: counter('transitions_total', 'Changes of incident state', ['from', 'to']),
    deliveries: counter('deliveries_total', 'Attempts to deliver a notification', ['channel', 'kind', 'status']),
    deliveriesOwed: new Gauge({ ...about('deliveries_owed', 'Notifications not yet delivered'), labelNames: ['kind'] }),
    deadLetters: counter('dead_letters_total', 'Messages set aside because they could not be handled', ['subject']),
  };
}
