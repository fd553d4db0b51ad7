import { randomUUID } from 'node:crypto';
import { type Alert, createRecorder, isNamespaceName, KINDS, parseKind } from '@dod/cluster';
import { type InvestigationRequest, investigate, renderMarkdown, renderReport } from '@dod/investigation';
import { recordMetricSources } from '@dod/metrics';
import { createRedactor, withKnownSecrets } from '@dod/observations';
import { Refusal, SECOND, timeoutSignal } from '@dod/runtime';
import { loadOptionalConfig } from '../optional-config.ts';
import { printResult } from '../terminal.ts';
import { type ClusterConnection, openCluster } from './cluster.ts';
import { findFiringAlerts } from './firing-alerts.ts';
import { refusals } from './messages.ts';
import type { DiagnoseOptions } from './options.ts';
import { recordLogStore } from './stored-logs.ts';

type Target = NonNullable<InvestigationRequest['scope']['target']>;

const BUDGET_MS = 30 * SECOND;
const CUSTOM_KIND = /^(?!secrets?$)[a-z][a-z\d.-]*$/i;
const NOT_TARGETS = new Set([
  'Namespace',
  'ConfigMap',
  'ControllerRevision',
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
]);

function invalidTarget(what: string): Refusal {
  const kinds = Object.keys(KINDS).filter((one) => !NOT_TARGETS.has(one));
  return new Refusal('invalid', refusals.invalidTarget(what, kinds.join(', ')));
}

function parseTarget(what: string): Target {
  const [word = '', name, ...rest] = what.split('/');
  if (word && name === undefined) return { kind: 'Workload', name: word };
  // Only the cluster knows its custom kinds.
  const kind = parseKind(word) ?? (CUSTOM_KIND.test(word) ? word : undefined);
  if (kind && !NOT_TARGETS.has(kind) && name && rest.length === 0) return { kind, name };
  throw invalidTarget(what);
}

/** Keeps the namespace's alerts, without always-firing ones such as Watchdog, whose severity is `none`. */
const filterRelevantAlerts = (alerts: Alert[], namespace: string | undefined): Alert[] =>
  alerts.filter(
    ({ labels }) => labels.severity !== 'none' && (!namespace || (labels.namespace ?? namespace) === namespace),
  );

export async function runDiagnoseCommand(what: string | undefined, options: DiagnoseOptions): Promise<void> {
  const { allNamespaces, record } = options;
  const target = what === undefined ? undefined : parseTarget(what);
  const isNode = target?.kind === 'Node';
  if (target && allNamespaces && !isNode) throw new Refusal('invalid', refusals.namespaceNeeded(what));
  if (options.namespace !== undefined && !isNamespaceName(options.namespace)) {
    throw new Refusal('invalid', refusals.invalidNamespace(options.namespace));
  }

  const config = await loadOptionalConfig(options);
  const language = config?.language ?? 'en';
  const hasModel = options.model && Boolean(config?.models.light ?? config?.models.power);
  if (options.modelOnly && !hasModel) throw new Refusal('invalid', refusals.modelNeeded);
  const budget = timeoutSignal(BUDGET_MS);
  const redact = withKnownSecrets(createRedactor(randomUUID()));
  const recorder = record === undefined ? undefined : createRecorder(redact);
  const open = (until: AbortSignal): Promise<ClusterConnection> =>
    openCluster(options, config, { redact, budget: until, tap: recorder?.onRead });
  const { defaultScope, ...cluster } = await open(budget);
  const contextScope = await defaultScope();
  const namespace = allNamespaces || isNode ? undefined : (options.namespace ?? contextScope.namespace);
  const usesDefaultScope = !target && !allNamespaces && options.namespace === undefined;
  const scope = usesDefaultScope ? contextScope : { namespace, target };
  const metrics =
    cluster.metrics && recorder ? recordMetricSources(cluster.metrics, cluster.now, recorder.record) : cluster.metrics;
  const logStore = cluster.logStore && recorder ? recordLogStore(cluster.logStore, recorder.record) : cluster.logStore;
  const request = { ...cluster, metrics, logStore, scope, budget };
  const live = options.from === undefined ? metrics?.prometheus : undefined;
  const firing = live ? await findFiringAlerts(live, request) : (cluster.alerts ?? []);
  if (firing.length > 0) recorder?.record('alerts', firing);
  if (!cluster.source) recorder?.record('kubectl', undefined);
  const byCode = await investigate({ ...request, alerts: firing, language });
  if (target && byCode.isKindUnknown) throw invalidTarget(what ?? '');
  const alerts = filterRelevantAlerts([...firing, ...(cluster.source?.alerts ?? [])], scope.namespace);
  const place = { cluster: cluster.cluster?.name ?? '', namespace: scope.namespace };
  const knowledge = config?.runbooks.length
    ? await (await import('./runbooks.ts')).citeRunbook(byCode.report, { config, redact, alerts, place })
    : undefined;
  const report =
    config && hasModel
      ? await (await import('./model.ts')).reviseWithModel(
          { ...byCode, ...scope, target: scope.target, alerts },
          { config, options, redact, open, knowledge },
        )
      : byCode.report;
  const render = options.format === 'markdown' ? renderMarkdown : renderReport;
  printResult({ json: options.format === 'json' }, report, () => render(report, language));
  if (record !== undefined) await recorder?.save(record, cluster.now, scope);
}
